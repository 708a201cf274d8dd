//! One PostgreSQL server for the test process, on a free loopback port and with TLS.

use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{env, fs};

const NOBODY: u32 = 65534;
pub const PASSWORD: &str = "hunter2";

struct Cluster {
    dir: PathBuf,
    port: String,
    /// Its standard input closes when this process ends, however it ends, and that stops the server.
    _keeper: Child,
}

static CLUSTER: LazyLock<Cluster> = LazyLock::new(Cluster::start);

/// Debian's directory comes first, because a checkout may be closed to other users.
fn binaries() -> PathBuf {
    let debian = fs::read_dir("/usr/lib/postgresql")
        .into_iter()
        .flatten()
        .flatten()
        .map(|version| version.path().join("bin"));
    let ours = Path::new(env!("CARGO_MANIFEST_DIR")).join(".tools/env/bin");
    let path = env::var_os("PATH").unwrap_or_default();
    let mut candidates = debian.chain([ours]).chain(env::split_paths(&path));
    candidates
        .find(|dir| dir.join("initdb").exists())
        .expect("PostgreSQL is missing; `make test` fetches it")
}

/// A self-signed certificate for `localhost` and its key, in PEM.
pub fn certificate_pair() -> (String, String) {
    let pair = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
    (pair.cert.pem(), pair.key_pair.serialize_pem())
}

impl Cluster {
    fn start() -> Self {
        let dir = tempfile::Builder::new().prefix("postgres").tempdir().unwrap().keep();
        let (certificate, key) = certificate_pair();
        // PostgreSQL refuses to run as root.
        let user = (fs::metadata(&dir).unwrap().uid() == 0).then_some(NOBODY);
        for (name, text) in
            [("server.crt", &*certificate), ("server.key", &key), ("password", PASSWORD)]
        {
            fs::write(dir.join(name), text).unwrap();
            fs::set_permissions(dir.join(name), fs::Permissions::from_mode(0o600)).unwrap();
            chown(dir.join(name), user, user).unwrap();
        }
        chown(&dir, user, user).unwrap();

        let port =
            TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port().to_string();
        let script = r#"
            "$1/initdb" -D data -U octl --pwfile=password -A scram-sha-256 -E UTF8 --no-locale --no-sync || exit
            "$1/postgres" -D data -p "$2" -h 127.0.0.1 -k "" -N 200 -c ssl=on \
                -c ssl_cert_file="$PWD/server.crt" -c ssl_key_file="$PWD/server.key" &
            read -r _; kill -QUIT $!; wait; rm -rf "$PWD""#;
        let log = fs::File::create(dir.join("log")).unwrap();
        let mut keeper = Command::new("sh");
        keeper
            .args(["-c", script, "sh"])
            .arg(binaries())
            .arg(&port)
            .current_dir(&dir)
            .process_group(0);
        keeper.stdin(Stdio::piped()).stdout(log.try_clone().unwrap()).stderr(log);
        if let Some(user) = user {
            keeper.uid(user).gid(user);
        }
        let cluster = Self { _keeper: keeper.spawn().unwrap(), dir, port };
        for _ in 0..600 {
            if cluster.client("pg_isready").output().unwrap().status.success() {
                return cluster;
            }
            std::thread::sleep(Duration::from_millis(100));
        }
        panic!(
            "PostgreSQL did not start: {}",
            fs::read_to_string(cluster.dir.join("log")).unwrap()
        );
    }

    fn client(&self, program: &str) -> Command {
        let mut command = Command::new(binaries().join(program));
        command
            .args(["-h", "127.0.0.1", "-p", &self.port, "-U", "octl"])
            .env("PGPASSWORD", PASSWORD);
        command
    }
}

/// The URL of a new, empty database.
pub fn new_database() -> String {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    let name = format!("test{}", COUNT.fetch_add(1, Ordering::Relaxed));
    assert!(CLUSTER.client("createdb").arg(&name).status().unwrap().success());
    format!("postgres://octl:{PASSWORD}@localhost:{}/{name}", CLUSTER.port)
}

pub fn certificate() -> PathBuf {
    CLUSTER.dir.join("server.crt")
}

pub fn log() -> String {
    fs::read_to_string(CLUSTER.dir.join("log")).unwrap()
}

#[allow(dead_code)] // Only the benchmarks need it.
pub fn analyse(url: &str) {
    let database = url.rsplit('/').next().unwrap();
    assert!(
        CLUSTER
            .client("vacuumdb")
            .args(["--analyze", "--quiet", database])
            .status()
            .unwrap()
            .success()
    );
}
