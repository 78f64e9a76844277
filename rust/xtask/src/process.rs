//! Running programs, and judging the engine by its log: it exits with 0 after a script error, a
//! panic or a leak.

use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use wait_timeout::ChildExt;

pub struct Outcome {
    pub log: String,
    /// Why the program did not end well, if it did not.
    pub failure: Option<String>,
}

fn name(command: &Command) -> String {
    command.get_program().to_string_lossy().into_owned()
}

pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {}", name(command)))?;
    ensure!(status.success(), "{} ended with {status}", name(command));
    Ok(())
}

pub fn capture(command: &mut Command, limit: Duration) -> Result<Outcome> {
    let mut file = tempfile::tempfile()?;
    command.stdin(Stdio::null()).stdout(file.try_clone()?).stderr(file.try_clone()?);
    let mut child = command.spawn().with_context(|| format!("cannot start {}", name(command)))?;
    let failure = match child.wait_timeout(limit)? {
        Some(status) => (!status.success()).then(|| format!("it ended with {status}")),
        None => {
            child.kill()?;
            child.wait()?;
            Some(format!("it hung, and was stopped after {limit:?}"))
        }
    };
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(Outcome { log: String::from_utf8_lossy(&bytes).into_owned(), failure })
}

pub fn is_trouble(line: &str) -> bool {
    ["ERROR:", "WARNING:", "panicked", "leaked"].iter().any(|sign| line.contains(sign))
        // On a busy machine Jolt's worker threads fall behind ticks run flat out. It then waits for them.
        && !line.contains("Jolt Physics job system exceeded")
        // An engine that is built without threads never frees its own group tasks.
        && !line.contains("PagedAllocator: N16WorkerThreadPool5GroupE")
}

/// The log of a run that ended well and logged no trouble.
pub fn clean_log(command: &mut Command, limit: Duration) -> Result<String> {
    let Outcome { log, failure } = capture(command, limit)?;
    let trouble =
        failure.or_else(|| log.lines().find(|line| is_trouble(line)).map(|line| format!("it logged \"{line}\"")));
    ensure!(trouble.is_none(), "{log}\n{} failed: {}", name(command), trouble.unwrap_or_default());
    Ok(log)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn shell(script: &str, limit: Duration) -> Result<String> {
        clean_log(Command::new("sh").args(["-c", script]), limit)
    }

    #[test]
    fn a_hang_fails() {
        assert!(shell("exec sleep 60", Duration::from_millis(50)).unwrap_err().to_string().contains("hung"));
    }

    #[test]
    fn logged_trouble_fails_a_run_that_exits_with_zero() {
        for line in
            ["SCRIPT ERROR: Invalid call", "ERROR: [panic lib.rs:1]", "WARNING: ObjectDB instances leaked at exit"]
        {
            assert!(shell(&format!("echo '{line}' >&2"), Duration::from_secs(60)).is_err(), "{line}");
        }
        assert_eq!(shell("echo fine", Duration::from_secs(60)).unwrap(), "fine\n");
    }
}
