//! The file under a SQLite store, and the file system under that.

use std::path::Path;

/// Provider configurations may hold secrets, so a new store is for its owner alone.
pub fn create_privately(path: &Path) -> std::io::Result<()> {
    if path.exists() {
        return Ok(());
    }
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let mut options = std::fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match options.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != std::io::ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}

pub fn wal_bytes(path: &Path) -> u64 {
    let mut wal = path.as_os_str().to_owned();
    wal.push("-wal");
    std::fs::metadata(wal).map_or(0, |it| it.len())
}

/// SQLite gives its side files the database's permissions and keeps them if that is read-only. They
/// would then block writing for ever, even once the database itself is writable again.
pub fn unlock_side_files(path: &Path) {
    let Ok(wanted) = path.metadata().map(|it| it.permissions()) else { return };
    for suffix in ["-wal", "-shm"] {
        let mut side = path.as_os_str().to_owned();
        side.push(suffix);
        if std::fs::metadata(&side).is_ok_and(|it| it.permissions().readonly()) {
            // Where this fails, so does the next write, with advice on permissions.
            _ = std::fs::set_permissions(&side, wanted.clone());
        }
    }
}

/// The kind of network file system that `path` is on. Linux does not tell one FUSE file system
/// from another, and most are remote.
#[cfg(target_os = "linux")]
pub fn network_file_system(path: &Path) -> Option<String> {
    // The numbers are those of statfs(2).
    let kind = match rustix::fs::statfs(path).ok()?.f_type as u32 {
        0x0102_1997 => "9p",
        0x5346_414f | 0x6b41_4653 => "afs",
        0x00c3_6400 => "ceph",
        0x6573_5546 => "fuse",
        0x0bd0_0bd0 => "lustre",
        0x6969 => "nfs",
        0x517b | 0xff53_4d42 | 0xfe53_4d42 => "smb",
        0x786f_4256 => "vboxsf",
        _ => return None,
    };
    Some(kind.into())
}

#[cfg(all(unix, not(target_os = "linux")))]
pub fn network_file_system(path: &Path) -> Option<String> {
    let name = rustix::fs::statfs(path).ok()?.f_fstypename;
    let kind: String =
        name.iter().take_while(|it| **it != 0).map(|it| char::from(*it as u8)).collect();
    ["afpfs", "macfuse", "nfs", "smbfs", "webdav"].contains(&&*kind).then_some(kind)
}

#[cfg(windows)]
pub fn network_file_system(path: &Path) -> Option<String> {
    use std::path::{Component, Prefix};

    // This also turns a mapped drive into its share.
    let path = path.canonicalize().ok()?;
    let Component::Prefix(prefix) = path.components().next()? else { return None };
    matches!(prefix.kind(), Prefix::UNC(..) | Prefix::VerbatimUNC(..)).then(|| "smb".into())
}
