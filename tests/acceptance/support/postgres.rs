//! PostgreSQL on a free loopback port and with TLS. Tests share one server, unless they harm it.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{env, fs};

pub const NOBODY: u32 = 65534;
pub const PASSWORD: &str = "hunter2";

pub struct Cluster {
    dir: PathBuf,
    port: String,
    /// Its standard input closes when this process ends, however it ends, and that stops the server.
    /// A line on it crashes the server and starts it again.
    keeper: Child,
}

static CLUSTER: LazyLock<Cluster> = LazyLock::new(|| Cluster::start_in(&env::temp_dir()));

/// Debian's directory comes first, because a checkout may be closed to other users.
pub fn binaries() -> PathBuf {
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
    pub fn start_in(parent: &Path) -> Self {
        let dir = tempfile::Builder::new().prefix("postgres").tempdir_in(parent).unwrap().keep();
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
            "$1/initdb" -D data -U octl --pwfile=password -A scram-sha-256 -E UTF8 --no-locale \
                --no-sync --wal-segsize=1 || exit
            while :; do
                "$1/postgres" -D data -p "$2" -h 127.0.0.1 -k "$PWD" -N 200 -c ssl=on \
                    -c ssl_cert_file="$PWD/server.crt" -c ssl_key_file="$PWD/server.key" &
                read -r _; again=$?; kill -QUIT $!; wait
                [ $again = 0 ] || break
            done
            rm -rf "$PWD""#;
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
        let cluster = Self { keeper: keeper.spawn().unwrap(), dir, port };
        cluster.await_start(0);
        cluster
    }

    fn log(&self) -> String {
        fs::read_to_string(self.dir.join("log")).unwrap()
    }

    fn starts(&self) -> usize {
        self.log().matches("ready to accept connections").count()
    }

    fn await_start(&self, earlier_starts: usize) {
        let started = (0..3000).any(|_| {
            std::thread::sleep(Duration::from_millis(20));
            self.starts() > earlier_starts
        });
        assert!(started, "PostgreSQL did not start: {}", self.log());
    }

    /// Stops it without a checkpoint, and waits until it has recovered from its log.
    pub fn crash(&mut self) {
        let earlier_starts = self.starts();
        writeln!(self.keeper.stdin.as_ref().unwrap()).unwrap();
        self.await_start(earlier_starts);
    }

    /// Sends a signal to the server and to all its sessions.
    pub fn signal(&self, name: &str) {
        let script = r#"pid=$(head -n 1 data/postmaster.pid)
            kill -"$1" "$pid" && for child in $(cat /proc/"$pid"/task/*/children); do kill -"$1" "$child" || :; done"#;
        let sent =
            Command::new("sh").args(["-c", script, "sh", name]).current_dir(&self.dir).output();
        assert!(sent.unwrap().status.success());
    }

    /// The URL of a new, empty database.
    pub fn new_database(&self) -> String {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let name = format!("test{}", COUNT.fetch_add(1, Ordering::Relaxed));
        let url = |name: &str| format!("postgres://octl:{PASSWORD}@localhost:{}/{name}", self.port);
        run(&url("postgres"), &format!("CREATE DATABASE {name}"));
        url(&name)
    }
}

pub fn new_database() -> String {
    CLUSTER.new_database()
}

pub fn certificate() -> PathBuf {
    CLUSTER.dir.join("server.crt")
}

pub fn socket_dir() -> PathBuf {
    CLUSTER.dir.clone()
}

pub fn log() -> String {
    CLUSTER.log()
}

/// One of PostgreSQL's own programs, aimed at a database.
pub fn client(program: &str, url: &str) -> Command {
    let mut command = Command::new(binaries().join(program));
    command.args(["--dbname", url]).env_clear();
    command
}

#[track_caller]
pub fn run(url: &str, sql: &str) -> String {
    let mut psql = client("psql", url);
    psql.args(["--no-psqlrc", "--quiet", "--no-align", "--tuples-only", "--set=ON_ERROR_STOP=1"]);
    let mut psql = psql.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    psql.stdin.take().unwrap().write_all(sql.as_bytes()).unwrap();
    let output = psql.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

/// Keeps a module's row locked, as a stuck writer would, until it is dropped.
pub struct ModuleLock(Child);

impl ModuleLock {
    pub fn take(url: &str, module: &str) -> Self {
        let mut psql = client("psql", url);
        psql.args(["--no-psqlrc", "--quiet", "--tuples-only"]);
        let mut psql = psql.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let sql = format!("BEGIN; SELECT slug FROM modules WHERE slug = '{module}' FOR UPDATE;");
        writeln!(psql.stdin.as_ref().unwrap(), "{sql}").unwrap();
        psql.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        Self(psql)
    }
}

impl Drop for ModuleLock {
    fn drop(&mut self) {
        _ = self.0.wait();
    }
}
