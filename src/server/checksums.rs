//! The checksums of the archives that have been asked for.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use futures_util::{Stream, TryStreamExt};
use sha2::{Digest, Sha256};
use tokio::sync::OnceCell;

use crate::error::Result;

#[derive(Clone)]
pub struct Checksum {
    pub sha256: String,
    pub length: usize,
}

impl Checksum {
    pub async fn of(archive: impl Stream<Item = Result<Vec<u8>>>) -> Result<Self> {
        let add = async |(hasher, length): (Sha256, usize), part: Vec<u8>| {
            Ok((hasher.chain_update(&part), length + part.len()))
        };
        let (hasher, length) = archive.try_fold((Sha256::new(), 0), add).await?;
        Ok(Self { sha256: hex::encode(hasher.finalize()), length })
    }
}

/// An archive never changes, so it is read for its checksum only once, however many ask at a time.
#[derive(Default)]
pub struct Checksums(Mutex<HashMap<String, Arc<OnceCell<Checksum>>>>);

impl Checksums {
    const MOST: usize = 10_000;

    pub fn entry(&self, archive: String) -> Arc<OnceCell<Checksum>> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= Self::MOST {
            known.clear();
        }
        Arc::clone(known.entry(archive).or_default())
    }
}
