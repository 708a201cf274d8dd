//! A package as a `tar.gz`, made while it is sent.
//!
//! A gzip file may be a series of members, and each chunk is stored as one. So a download copies
//! them as they are, with the tar headers in members of their own between them.

use std::sync::Arc;

use futures_util::Stream;

use super::layout::{ArchiveEntry, EntryContent};
use crate::domain::OrgId;
use crate::domain::packages::CHUNK_BYTES;
use crate::error::{Error, Result};
use crate::format::gzip;
use crate::server::state::ServerState;
use crate::store::{Store, damaged_package};

const BLOCK_BYTES: usize = 512;

enum Piece {
    Bytes(Vec<u8>),
    Chunk { sha256: String, size: usize },
}

pub struct PackageArchive {
    org: OrgId,
    pieces: Box<dyn Iterator<Item = Result<Piece>> + Send>,
}

impl PackageArchive {
    pub fn new(org: OrgId, entries: Vec<ArchiveEntry>) -> Self {
        let of_entries = entries.into_iter().flat_map(|entry| match pieces_of(entry) {
            Ok(pieces) => pieces.into_iter().map(Ok).collect(),
            Err(cause) => vec![Err(Error::internal(cause))],
        });
        let end = Piece::Bytes(vec![0; 2 * BLOCK_BYTES]);
        Self { org, pieces: Box::new(of_entries.chain([Ok(end)])) }
    }

    /// About one chunk's worth. Empty at the end.
    fn next_part(&mut self, store: &Store) -> Result<Vec<u8>> {
        let (mut pieces, mut total) = (Vec::new(), 0);
        while total < CHUNK_BYTES
            && let Some(piece) = self.pieces.next().transpose()?
        {
            total += match &piece {
                Piece::Bytes(bytes) => bytes.len(),
                Piece::Chunk { size, .. } => *size,
            };
            pieces.push(piece);
        }
        let mut hashes = Vec::new();
        for piece in &pieces {
            if let Piece::Chunk { sha256, .. } = piece {
                hashes.push(sha256.as_str());
            }
        }
        let chunks = store.read(|tx| tx.chunks(&self.org, &hashes))?;

        let (mut part, mut plain) = (Vec::new(), Vec::new());
        for piece in &pieces {
            match piece {
                Piece::Bytes(bytes) => plain.extend_from_slice(bytes),
                Piece::Chunk { sha256, .. } => {
                    flush(&mut plain, &mut part);
                    let chunk = chunks.get(sha256);
                    part.extend_from_slice(
                        chunk.ok_or_else(|| damaged_package(format_args!("the chunk {sha256}")))?,
                    );
                }
            }
        }
        flush(&mut plain, &mut part);
        Ok(part)
    }

    /// Each part takes its own turn at the store, so a slow client holds no connection to it.
    pub fn stream(self, state: Arc<ServerState>) -> impl Stream<Item = Result<Vec<u8>>> {
        futures_util::stream::try_unfold(self, move |mut archive| {
            let state = Arc::clone(&state);
            async move {
                let read = move |store: &Store| Ok((archive.next_part(store)?, archive));
                let (part, archive) = state.query(read).await?;
                Ok((!part.is_empty()).then_some((part, archive)))
            }
        })
    }
}

fn flush(plain: &mut Vec<u8>, part: &mut Vec<u8>) {
    if !plain.is_empty() {
        part.extend(gzip::wrap(&std::mem::take(plain)));
    }
}

fn pieces_of(entry: ArchiveEntry) -> std::io::Result<Vec<Piece>> {
    let (size, content) = match entry.content {
        EntryContent::Rewritten(bytes) => (bytes.len(), vec![Piece::Bytes(bytes)]),
        EntryContent::Stored(file) => {
            let chunk = |(hash, size): (&str, usize)| Piece::Chunk { sha256: hash.into(), size };
            (file.size, file.pieces().map(chunk).collect())
        }
    };
    let mut header = tar::Header::new_gnu();
    header.set_entry_type(tar::EntryType::Regular);
    header.set_size(size as u64);
    header.set_mode(if entry.is_executable { 0o755 } else { 0o644 });
    header.set_uid(0);
    header.set_gid(0);
    header.set_mtime(0);
    // Given no content, the builder writes only the header, and one more before it for a long path.
    let mut builder = tar::Builder::new(Vec::new());
    builder.append_data(&mut header, &entry.path, std::io::empty())?;

    let mut pieces = vec![Piece::Bytes(std::mem::take(builder.get_mut()))];
    pieces.extend(content);
    pieces.push(Piece::Bytes(vec![0; size.next_multiple_of(BLOCK_BYTES) - size]));
    Ok(pieces)
}
