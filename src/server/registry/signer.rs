//! Signed addresses of archives, because the CLIs send no token for one.

use aws_lc_rs::hmac;
use jiff::{SignedDuration, Timestamp};

use crate::domain::versions::Version;
use crate::engine::tokens;
use crate::error::{Code, Error, Result};
use crate::store::Store;

pub const ROUTE: &str = "/registry/archives/{org}/{module}/{version}/{file}";
/// From a version's `download` to `/registry`, so that a proxy's path prefix is kept.
const UP_FROM_DOWNLOAD: &str = "../../../../../..";
const LIFETIME: SignedDuration = SignedDuration::from_mins(5);

pub struct Signer(hmac::Key);

/// What the CLIs are told about an archive.
pub struct ArchiveName {
    pub file: &'static str,
    /// The module's directory within it.
    pub directory: String,
    pub sha256: String,
}

impl Signer {
    pub fn of(store: &Store) -> Result<Self> {
        let key = tokens::signing_key(store, "archives")?;
        Ok(Self(hmac::Key::new(hmac::HMAC_SHA256, key.as_bytes())))
    }

    /// The CLIs sort and re-encode the query, so only the path and the time are signed.
    pub fn location(&self, version: &Version, archive: &ArchiveName, now: Timestamp) -> String {
        let ArchiveName { file, directory, sha256 } = archive;
        let path =
            format!("/archives/{}/{}/{}/{file}", version.org_id, version.module_slug, version.uuid);
        let expires = (now + LIFETIME).as_second();
        let signature =
            hex::encode(hmac::sign(&self.0, format!("{expires} /registry{path}").as_bytes()));
        let directory = if directory.is_empty() { String::new() } else { format!("//{directory}") };
        format!(
            "{UP_FROM_DOWNLOAD}{path}{directory}?expires={expires}&signature={signature}\
             &checksum=sha256:{sha256}"
        )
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
