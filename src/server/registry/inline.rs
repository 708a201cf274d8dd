//! An inline version as an archive.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use crate::domain::versions::Detail;
use crate::error::{Error, Result};

pub const FILE_NAME: &str = "module.zip";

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
