//! Gives each version its sort key.

use crate::error::Result;
use crate::store::Tx;
use crate::store::cell::cells;
use crate::store::sort_key::sort_key;

pub fn run(tx: &mut Tx<'_>) -> Result<()> {
    let versions: Vec<(String, String)> =
        tx.all("SELECT uuid, number FROM versions", &[], |row| Ok((row.take()?, row.take()?)))?;
    for (uuid, number) in versions {
        let sql = "UPDATE versions SET sort_key = $2 WHERE uuid = $1";
        tx.execute(sql, cells![uuid, sort_key(&number)])?;
    }
    Ok(())
}
