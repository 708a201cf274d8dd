//! A home directory and an environment of one test's own, from which nothing leaves the machine.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, LazyLock};
use std::{env, fs};

const OCTL: &str = env!("CARGO_BIN_EXE_octl");
const PROVIDER: &str = env!("CARGO_BIN_EXE_terraform-provider-platform-orchestrator");

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The block of a guide whose first line names this file.
pub fn guide_file(guide: &str, name: &str) -> String {
    let text = fs::read_to_string(in_project(&format!("docs/guides/{guide}.md"))).unwrap();
    let (_, block) = text.split_once(&format!("\n# {name}\n")).expect(name);
    block.split("```").next().unwrap().to_owned()
}

/// One mirror serves all tests.
static MIRROR: LazyLock<PathBuf> = LazyLock::new(|| {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let kit = tempfile::tempdir_in(scratch).unwrap();
    let octl = if cfg!(debug_assertions) { beside_a_launcher(kit.path()) } else { OCTL.into() };
    let mirror = scratch.join("mirror");
    Output::of(Command::new(octl).arg("install-provider").arg("--dir").arg(&mirror)).succeeded();
    mirror
});

/// An `octl` that installs a script which starts the provider. The CLIs checksum what is installed
/// on every run, and for a debug build that takes longer than most plans.
fn beside_a_launcher(dir: &Path) -> PathBuf {
    let launcher = dir.join(Path::new(PROVIDER).file_name().unwrap());
    let script = format!("#!/bin/sh\nexec {} \"$@\"\n", shlex::try_quote(PROVIDER).unwrap());
    fs::write(&launcher, script).unwrap();
    fs::set_permissions(launcher, fs::Permissions::from_mode(0o755)).unwrap();
    fs::hard_link(OCTL, dir.join("octl")).unwrap();
    dir.join("octl")
}

#[derive(Clone)]
pub struct Sandbox {
    home: Arc<tempfile::TempDir>,
    pub dir: PathBuf,
    variables: BTreeMap<String, OsString>,
}

impl Sandbox {
    pub fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        let mut sandbox =
            Self { dir: home.path().into(), home: Arc::new(home), variables: BTreeMap::new() };
        let ours = [Path::new(OCTL).parent().unwrap().into(), in_project(".tools/env/bin")];
        let inherited = env::var_os("PATH").unwrap_or_default();
        sandbox.set(
            "PATH",
            env::join_paths(ours.into_iter().chain(env::split_paths(&inherited))).unwrap(),
        );
        sandbox.set("HOME", sandbox.home(""));
        sandbox.set("PO_DATABASE_URL", sandbox.home("store.db"));
        sandbox.set("TF_CLI_CONFIG_FILE", sandbox.home("cli.tfrc"));
        for (name, value) in [
            ("PO_ACTOR", "tester"),
            ("CHECKPOINT_DISABLE", "1"),
            ("GIT_ALLOW_PROTOCOL", "file"),
            ("TF_INPUT", "0"),
        ] {
            sandbox.set(name, value);
        }
        if cfg!(debug_assertions) {
            // The CLIs run briefly, and need not collect garbage. Benchmarks keep the default.
            sandbox.set("GOGC", "400");
        }
        sandbox.use_mirror(&MIRROR);
        sandbox
    }

    pub fn use_mirror(&self, mirror: &Path) {
        let config =
            format!("provider_installation {{\n  filesystem_mirror {{ path = {mirror:?} }}\n}}\n");
        fs::write(self.home("cli.tfrc"), config).unwrap();
    }

    pub fn home(&self, path: &str) -> PathBuf {
        self.home.path().join(path)
    }

    /// The same home and store, seen from another directory.
    pub fn enter(&self, dir: &str) -> Self {
        fs::create_dir_all(self.home(dir)).unwrap();
        Self { dir: self.home(dir), ..self.clone() }
    }

    pub fn set(&mut self, name: &str, value: impl Into<OsString>) {
        self.variables.insert(name.into(), value.into());
    }

    pub fn unset(&mut self, name: &str) {
        self.variables.remove(name);
    }

    pub fn write(&self, path: &str, text: &str) {
        let path = self.dir.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.dir.join(path)).expect(path)
    }

    pub fn remove(&self, path: &str) {
        fs::remove_file(self.dir.join(path)).expect(path);
    }

    pub fn command(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command
            .args(args)
            .current_dir(&self.dir)
            .env_clear()
            .envs(&self.variables)
            .stdin(Stdio::null());
        command
    }

    /// Runs a bash script that stops at its first failure.
    pub fn sh(&self, script: &str) -> Output {
        self.run("bash", &["-euo", "pipefail", "-c", script])
    }

    pub fn variable(&self, name: &str) -> String {
        self.variables[name].to_str().unwrap().to_owned()
    }

    pub fn run(&self, program: &str, args: &[&str]) -> Output {
        Output::of(&mut self.command(program, args))
    }
}

pub struct Output {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<std::process::Output> for Output {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

impl Output {
    pub fn of(command: &mut Command) -> Self {
        let program = command.get_program().to_owned();
        command
            .output()
            .unwrap_or_else(|cause| {
                panic!("cannot run {program:?} ({cause}); `make test` fetches it")
            })
            .into()
    }

    /// Both streams on one line, since the CLIs wrap their messages.
    pub fn text(&self) -> String {
        self.stdout
            .split_whitespace()
            .chain(self.stderr.split_whitespace())
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[track_caller]
    fn check(self, holds: bool, expectation: &str) -> Self {
        assert!(
            holds,
            "expected {expectation}, but got {:?}:\n{}\n{}",
            self.code, self.stdout, self.stderr
        );
        self
    }

    #[track_caller]
    pub fn exited(self, code: i32) -> Self {
        let holds = self.code == Some(code);
        self.check(holds, &format!("exit code {code}"))
    }

    #[track_caller]
    pub fn succeeded(self) -> Self {
        self.exited(0)
    }

    #[track_caller]
    pub fn failed(self, message: &str) -> Self {
        self.exited(1).says(message)
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let holds = self.text().contains(text);
        self.check(holds, &format!("{text:?}"))
    }

    #[track_caller]
    pub fn omits(self, text: &str) -> Self {
        let holds = !self.text().contains(text);
        self.check(holds, &format!("no {text:?}"))
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).expect(&self.stdout)
    }
}
