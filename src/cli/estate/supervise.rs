//! Running the CLI so that it gets each signal once. A second one would make it drop its work.

use std::io;
use std::process::ExitStatus;

use tokio::process::Command;

use crate::error::{Code, Error, Result};

pub async fn supervise(command: std::process::Command) -> Result<ExitStatus> {
    let program = command.get_program().to_owned();
    run(command.into()).await.map_err(|cause| {
        Error::new(Code::Unavailable, format!("cannot run {}: {cause}", program.display()))
            .hint("Set PO_TF_PATH to tofu or terraform.")
    })
}

#[cfg(unix)]
async fn run(mut command: Command) -> io::Result<ExitStatus> {
    use std::io::IsTerminal;
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};
    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupts = signal(SignalKind::interrupt())?;
    let mut terminations = signal(SignalKind::terminate())?;
    let mut hangups = signal(SignalKind::hangup())?;
    // A terminal sends Ctrl-C to our whole group, and lets only that group read an answer. A runner
    // may signal the group or only us, so there the CLI gets a group of its own.
    let is_interactive = io::stdin().is_terminal();
    if !is_interactive {
        command.process_group(0);
    }
    let mut child = command.spawn()?;
    let id = child.id().unwrap_or_default();
    // Should we be killed, this reads the end of its input, and stops the CLI in good order.
    let mut watchdog = Command::new("sh");
    watchdog.args(["-c", &format!("read _; kill -TERM {id}")]).process_group(0).kill_on_drop(true);
    let watchdog =
        watchdog.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    loop {
        let signal = tokio::select! {
            status = child.wait() => {
                if let Ok(mut watchdog) = watchdog {
                    _ = watchdog.start_kill();
                }
                return status;
            }
            _ = interrupts.recv() => (!is_interactive).then_some(Signal::INT),
            _ = terminations.recv() => Some(Signal::TERM),
            _ = hangups.recv() => Some(Signal::TERM),
        };
        if let Some((signal, pid)) = signal.zip(Pid::from_raw(id.cast_signed())) {
            _ = kill_process(pid, signal);
        }
    }
}

/// A console sends Ctrl-C to every process that is attached to it.
#[cfg(not(unix))]
async fn run(mut command: Command) -> io::Result<ExitStatus> {
    let mut child = command.spawn()?;
    loop {
        tokio::select! {
            status = child.wait() => return status,
            _ = tokio::signal::ctrl_c() => {}
        }
    }
}

/// As a shell would give it.
pub fn exit_code(status: ExitStatus) -> i32 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal;
    }
    status.code().unwrap_or(1)
}
