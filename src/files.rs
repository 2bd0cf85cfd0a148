//! Reading within the size limit, and writing all or nothing.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use crate::{Error, Result, limits};

/// Reads a whole file of at most [`limits::FILE_BYTES`].
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let io_error = |source| Error::io(path, source);
    let within_limit = |bytes| {
        let what = format_args!("the size of {} in bytes", path.display());
        Error::check_limit(what, bytes, limits::FILE_BYTES)
    };
    let file = File::open(path).map_err(io_error)?;
    within_limit(file.metadata().map_err(io_error)?.len())?;
    // A pipe reports no length, so the read is bounded too.
    let mut bytes = Vec::new();
    file.take(limits::FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(io_error)?;
    within_limit(bytes.len() as u64)?;
    Ok(bytes)
}

/// Replaces a file in one step, so that a failure leaves the old contents or none.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let replace = || {
        // A link is written through, and a pipe or device into: neither may be replaced.
        if path.metadata().is_ok_and(|it| !it.is_file()) {
            return std::fs::write(path, bytes);
        }
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        #[cfg_attr(not(unix), expect(unused_mut))]
        let mut builder = tempfile::Builder::new();
        // Temporary files are private by default; the result should follow the umask.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder.tempfile_in(path.parent().unwrap_or(&path))?;
        file.write_all(bytes)?;
        file.persist(path)?;
        Ok(())
    };
    // The system's full message would name the temporary file.
    replace().map_err(|source: std::io::Error| Error::io(path, source.kind().into()))
}

#[cfg(all(test, unix))]
mod tests {
    #[test]
    fn a_link_is_written_through() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        super::write(&file, b"old").unwrap();
        std::os::unix::fs::symlink(&file, &link).unwrap();
        super::write(&link, b"new").unwrap();
        assert_eq!(super::read(&file).unwrap(), b"new");
    }
}
