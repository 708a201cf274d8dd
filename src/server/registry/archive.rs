//! An inline version as an archive, behind a signed address. The CLIs send no token for it.

use std::io::{Cursor, Write};

use aws_lc_rs::hmac;
use jiff::{SignedDuration, Timestamp};
use sha2::{Digest, Sha256};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use crate::domain::versions::Detail;
use crate::engine::tokens;
use crate::error::{Code, Error, Result};
use crate::store::Store;

pub const ROUTE: &str = "/registry/archives/{org}/{module}/{version}/module.zip";
const LIFETIME: SignedDuration = SignedDuration::from_mins(5);

/// Uncompressed and undated, so that every server of every release makes the same bytes.
pub fn zip_of(detail: &Detail) -> Result<Vec<u8>> {
    let options = SimpleFileOptions::DEFAULT
        .compression_method(CompressionMethod::Stored)
        .last_modified_time(DateTime::DEFAULT)
        .system(System::Unix)
        .unix_permissions(0o644);
    let code = detail.definition.content.module_source_code.as_deref().unwrap_or_default();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("main.tf", options).map_err(Error::internal)?;
    zip.write_all(code.as_bytes()).map_err(Error::internal)?;
    Ok(zip.finish().map_err(Error::internal)?.into_inner())
}

pub struct Signer(hmac::Key);

impl Signer {
    pub fn of(store: &Store) -> Result<Self> {
        Ok(Self(hmac::Key::new(
            hmac::HMAC_SHA256,
            tokens::signing_key(store, "archives")?.as_bytes(),
        )))
    }

    /// The CLIs sort and re-encode the query, so only the path and the time are signed.
    pub fn location(&self, detail: &Detail, now: Timestamp) -> Result<String> {
        let version = &detail.version;
        let path = format!(
            "/registry/archives/{}/{}/{}/module.zip",
            version.org_id, version.module_slug, version.uuid
        );
        let expires = (now + LIFETIME).as_second();
        let signature = hex::encode(hmac::sign(&self.0, format!("{expires} {path}").as_bytes()));
        let checksum = hex::encode(Sha256::digest(zip_of(detail)?));
        Ok(format!("{path}?expires={expires}&signature={signature}&checksum=sha256:{checksum}"))
    }

    pub fn check(&self, path: &str, expires: &str, signature: &str, now: Timestamp) -> Result<()> {
        let signature = hex::decode(signature).unwrap_or_default();
        let is_ours =
            hmac::verify(&self.0, format!("{expires} {path}").as_bytes(), &signature).is_ok();
        if is_ours && expires.parse().is_ok_and(|expires: i64| now.as_second() <= expires) {
            return Ok(());
        }
        Err(Error::new(Code::Forbidden, "this address has expired, or was altered")
            .hint("Run init again."))
    }
}
