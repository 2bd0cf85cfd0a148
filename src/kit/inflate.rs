//! Unpacking the data that particle files and maps embed.

use std::io::Read;

use flate2::bufread::{GzDecoder, ZlibDecoder};

const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];

pub(super) fn is_gzip(packed: &[u8]) -> bool {
    packed.starts_with(GZIP_MAGIC)
}

/// Reads gzip, or else zlib. cocos2d-x takes either wherever a file names one of them.
pub(super) fn inflate(packed: &[u8]) -> Box<dyn Read + '_> {
    match is_gzip(packed) {
        true => Box::new(GzDecoder::new(packed)),
        false => Box::new(ZlibDecoder::new(packed)),
    }
}
