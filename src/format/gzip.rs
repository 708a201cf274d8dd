//! Single gzip members. Several in a row are themselves a gzip file.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

pub fn compress(bytes: &[u8]) -> Vec<u8> {
    member(bytes, Compression::default())
}

/// Without compression, so that every machine makes the same bytes.
pub fn wrap(bytes: &[u8]) -> Vec<u8> {
    member(bytes, Compression::none())
}

fn member(bytes: &[u8], level: Compression) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), level);
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory cannot fail")
}

pub fn decompress(member: &[u8]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    GzDecoder::new(member).read_to_end(&mut bytes)?;
    Ok(bytes)
}
