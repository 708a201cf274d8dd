//! Packages, and the chunks of their files.

use std::collections::HashMap;

use super::Tx;
use super::cell::{Cell, Row, cells};
use crate::domain::packages::Package;
use crate::domain::versions::Version;
use crate::domain::{Loadable, OrgId, Storable};
use crate::error::{Error, Result};
use crate::format::gzip;

/// A chunk, as it is stored.
pub struct CompressedChunk {
    pub sha256: String,
    pub size: usize,
    pub content: Vec<u8>,
}

pub fn damaged_package(what: impl std::fmt::Display) -> Error {
    Error::internal(format!("{what} is missing from the store, or damaged"))
        .hint("Run `octl store check`, and restore the store from a backup.")
}

impl Tx<'_> {
    pub fn package(&mut self, org: &OrgId, id: &str) -> Result<Option<Package>> {
        let sql = "SELECT listing FROM packages WHERE org = $1 AND id = $2";
        let Some(listing) = self.first(sql, cells![org, id], Row::take_bytes)? else {
            return Ok(None);
        };
        let stored =
            gzip::decompress(&listing).ok().and_then(|it| serde_json::from_slice(&it).ok());
        let stored = stored.ok_or_else(|| damaged_package(format_args!("the package {id}")))?;
        Ok(Some(Package::from_stored(stored)))
    }

    pub fn add_package(&mut self, org: &OrgId, id: &str, package: &Package) -> Result<()> {
        let listing = Cell::Bytes(gzip::compress(package.stored_json().as_bytes()));
        let sql = "INSERT INTO packages VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        self.execute(sql, &[Cell::of(org), id.into(), listing])
    }

    /// False if it has one already.
    pub fn attach_package(&mut self, version: &Version, id: &str) -> Result<bool> {
        let sql = "UPDATE versions SET package_id = $2 WHERE uuid = $1 AND package_id IS NULL
                   RETURNING uuid";
        self.exists(sql, cells![version.uuid, id])
    }

    pub fn add_chunk(&mut self, org: &OrgId, chunk: &CompressedChunk) -> Result<()> {
        let content = Cell::Bytes(chunk.content.clone());
        self.execute(
            "INSERT INTO package_chunks VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
            &[Cell::of(org), Cell::of(&chunk.sha256), Cell::of(&chunk.size), content],
        )
    }

    /// Of those that are there.
    pub fn chunk_sizes(&mut self, org: &OrgId, hashes: &[&str]) -> Result<HashMap<String, usize>> {
        self.chunk_column(org, hashes, "size", |row| row.take())
    }

    /// Of those that are there, each as a gzip member.
    pub fn chunks(&mut self, org: &OrgId, hashes: &[&str]) -> Result<HashMap<String, Vec<u8>>> {
        self.chunk_column(org, hashes, "content", Row::take_bytes)
    }

    fn chunk_column<T>(
        &mut self,
        org: &OrgId,
        hashes: &[&str],
        column: &str,
        read: impl Fn(&mut Row) -> Result<T>,
    ) -> Result<HashMap<String, T>> {
        let sql =
            format!("SELECT sha256, {column} FROM package_chunks WHERE org = $1 AND sha256 IN");
        let rows = self.all_among(&sql, org, hashes, |row| Ok((row.take()?, read(row)?)))?;
        Ok(rows.into_iter().collect())
    }
}
