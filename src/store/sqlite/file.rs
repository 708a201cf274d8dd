//! The file under a SQLite store, and the file system under that.

use std::path::{Component, Path, Prefix};
use std::process::Command;

use crate::files;

/// As Linux and macOS name them. FUSE mounts have the prefix `fuse.`.
const NETWORK_TYPES: &[&str] = &[
    "9p",
    "afpfs",
    "afs",
    "blobfuse2",
    "ceph",
    "cifs",
    "davfs",
    "gcsfuse",
    "glusterfs",
    "lustre",
    "mountpoint-s3",
    "nfs",
    "nfs4",
    "rclone",
    "s3fs",
    "smb3",
    "smbfs",
    "sshfs",
    "vboxsf",
    "webdav",
];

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

/// The kind of network file system that `path` is on, if it is on one that we know.
pub fn network_file_system(path: &Path) -> Option<String> {
    // On Windows this also turns a mapped drive into its share.
    let path = path.canonicalize().ok()?;
    if let Some(Component::Prefix(prefix)) = path.components().next() {
        return matches!(prefix.kind(), Prefix::UNC(..) | Prefix::VerbatimUNC(..))
            .then(|| "smb".into());
    }
    if cfg!(target_os = "macos") {
        let listing = Command::new("/sbin/mount").output().ok()?.stdout;
        return network_mount(
            &path,
            files::lossy_text_keeping_bom(&listing).lines().filter_map(macos_mount),
        );
    }
    let listing = std::fs::read("/proc/self/mounts").ok()?;
    network_mount(&path, files::lossy_text_keeping_bom(&listing).lines().filter_map(linux_mount))
}

/// The mount point and the type in `host:/share /mnt/a\040b nfs4 rw 0 0`.
fn linux_mount(line: &str) -> Option<(String, &str)> {
    let mut fields = line.split(' ').skip(1);
    Some((fields.next()?.replace("\\040", " "), fields.next()?))
}

/// The same in `//host/share on /Volumes/a b (smbfs, nodev)`.
fn macos_mount(line: &str) -> Option<(String, &str)> {
    let (point, options) = line.split_once(" on ")?.1.rsplit_once(" (")?;
    Some((point.into(), options.split([',', ')']).next()?))
}

/// The deepest mount decides, and of equals the latest.
fn network_mount<'a>(
    path: &Path,
    mounts: impl Iterator<Item = (String, &'a str)>,
) -> Option<String> {
    let (_, kind) =
        mounts.filter(|(point, _)| path.starts_with(point)).max_by_key(|it| it.0.len())?;
    NETWORK_TYPES.contains(&kind.trim_start_matches("fuse.")).then(|| kind.into())
}

#[test]
fn the_mount_that_holds_the_file_decides() {
    let linux = "/dev/a / ext4 rw 0 0\nsystemd-1 /home autofs rw 0 0\nh:/x /home nfs4 rw 0 0\n\
                 tmpfs /home/me/tmp tmpfs rw 0 0\nh: /my\\040files fuse.sshfs rw 0 0";
    for (path, expected) in [
        ("/home/me/a.db", Some("nfs4")),
        ("/home/me/tmp/a.db", None),
        ("/homes/a.db", None),
        ("/my files/a.db", Some("fuse.sshfs")),
    ] {
        let found = network_mount(Path::new(path), linux.lines().filter_map(linux_mount));
        assert_eq!(found.as_deref(), expected, "{path}");
    }
    let macos = "/dev/disk1 on / (apfs, local)\n//me@h/x on /Volumes/a (b) (smbfs, nodev)";
    let found =
        network_mount(Path::new("/Volumes/a (b)/a.db"), macos.lines().filter_map(macos_mount));
    assert_eq!(found.as_deref(), Some("smbfs"));
}
