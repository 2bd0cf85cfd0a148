//! Damages a file in the ways that break parsers: at its numbers, lengths, names and ends.

use std::ops::Range;

use fastrand::Rng;

const LONGEST: usize = 1 << 20;

const NUMBERS: &str = "0 1 -1 2 3 0.5 -0 1e-30 1e30 -1e30 3e38 1e999 nan inf 127 255 256 1000 4096 \
    16384 32767 -32768 65535 65536 1000000 2147483647 -2147483648 2147483649 4294967295 \
    4294967296 18446744073709551615";

const INTEGERS: [u32; 12] = [
    0,
    1,
    2,
    0x7f,
    0xff,
    0x100,
    0x1000,
    0x7fff,
    0x8000,
    0xffff,
    0x7fff_ffff,
    u32::MAX,
];

const PIECES: [&str; 14] = [
    "", "\0", "\n", "\r", "\"", "\\", "&", "<", "{", "[", "(", "é", "中", "\u{feff}",
];

/// One of `seeds` with a few changes. Most have one, so that they get past the first checks.
pub fn mutant(random: &mut Rng, seeds: &[Vec<u8>]) -> Vec<u8> {
    let mut bytes = pick(random, seeds).clone();
    let is_text = !bytes.contains(&0);
    for _ in 0..*pick(random, &[1, 1, 1, 2, 2, 3, 8]) {
        let donor = pick(random, seeds);
        let (range, replacement) = match is_text && random.u8(..4) > 0 {
            true => text_change(random, &bytes, donor),
            false => byte_change(random, &bytes, donor),
        };
        bytes.splice(range, replacement);
        bytes.truncate(LONGEST);
    }
    bytes
}

/// A range of a file, and what takes its place.
type Change = (Range<usize>, Vec<u8>);

fn text_change(random: &mut Rng, bytes: &[u8], donor: &[u8]) -> Change {
    let is_digit = |byte: u8| byte.is_ascii_digit();
    let is_letter = |byte: u8| byte.is_ascii_alphabetic() || byte == b'_';
    let is_in_line = |byte: u8| byte != b'\n';
    match random.u8(..8) {
        0..4 => {
            let number = random.choice(NUMBERS.split(' ').collect::<Vec<_>>());
            (run(random, bytes, is_digit), number.unwrap().into())
        }
        4 => {
            let word = donor[run(random, donor, is_letter)].to_vec();
            (run(random, bytes, is_letter), word)
        }
        5 => (
            run(random, bytes, is_letter),
            (*pick(random, &PIECES)).into(),
        ),
        6 => {
            let line = donor[run(random, donor, is_in_line)].to_vec();
            (run(random, bytes, is_in_line), line)
        }
        _ => {
            let range = run(random, bytes, is_in_line);
            let line = [&bytes[range.clone()], b"\n"].concat();
            (range, repeated(random, &line))
        }
    }
}

fn byte_change(random: &mut Rng, bytes: &[u8], donor: &[u8]) -> Change {
    let range = span(random, bytes);
    let overwrite = |new: &[u8]| {
        (
            range.start..bytes.len().min(range.start + new.len()),
            new.into(),
        )
    };
    let integer = *pick(random, &INTEGERS);
    match random.u8(..12) {
        0..3 => overwrite(&[random.u8(..)]),
        3 => overwrite(&[bytes.get(range.start).unwrap_or(&0) ^ 1 << random.u8(..8)]),
        4 | 5 => overwrite(&integer.to_le_bytes()[..*pick(random, &[1, 2, 4])]),
        6 | 7 => overwrite(&integer.to_be_bytes()[*pick(random, &[0, 2])..]),
        8 => (range.start..bytes.len(), Vec::new()),
        9 => (range, donor[span(random, donor)].into()),
        _ => (range.clone(), repeated(random, &bytes[range])),
    }
}

fn repeated(random: &mut Rng, piece: &[u8]) -> Vec<u8> {
    let times = *pick(random, &[0, 0, 0, 2, 2, 3, 40, 2000]);
    piece.repeat(times.min(LONGEST / piece.len().max(1)))
}

/// A few bytes, as likely as not in the header.
fn span(random: &mut Rng, bytes: &[u8]) -> Range<usize> {
    let reach = bytes
        .len()
        .min(*pick(random, &[64, 512, usize::MAX, usize::MAX]));
    let start = random.usize(..=reach);
    start..bytes.len().min(start + random.usize(1..32))
}

/// A whole stretch of bytes of one kind, or an empty range if there is none.
fn run(random: &mut Rng, bytes: &[u8], is_kind: fn(u8) -> bool) -> Range<usize> {
    let mut end = 0;
    let stretches = bytes.split(|&byte| !is_kind(byte)).map(|stretch| {
        let start = end;
        end += stretch.len() + 1;
        start..end - 1
    });
    let stretches: Vec<_> = stretches.filter(|it| !it.is_empty()).collect();
    random.choice(stretches).unwrap_or_default()
}

fn pick<'a, T>(random: &mut Rng, items: &'a [T]) -> &'a T {
    &items[random.usize(..items.len())]
}
