//! Records the address that each version was published from.

use serde::Deserialize;

use crate::error::Result;
use crate::store::Tx;
use crate::store::cell::{Row, cells};

#[derive(Deserialize)]
struct ContentAtSchema4 {
    module_source: String,
}

/// One version at a time, since each may hold a megabyte of code.
pub fn run(tx: &mut Tx<'_>) -> Result<()> {
    let sql = "SELECT org, v.uuid FROM versions v JOIN modules m ON m.uuid = module_uuid";
    let versions: Vec<(String, String)> = tx.all(sql, &[], |row| Ok((row.take()?, row.take()?)))?;
    for (org, version) in versions {
        let sql = "SELECT content FROM version_contents WHERE version_uuid = $1";
        let content: ContentAtSchema4 = tx.one(sql, cells![version], Row::take_json)?;
        let address = content.module_source.split('?').next().unwrap_or_default();
        let address = &address[..address.floor_char_boundary(2_000)];
        let sql = "INSERT INTO version_sources VALUES ($1, $2, $3)";
        tx.execute(sql, cells![org, address, version])?;
    }
    Ok(())
}
