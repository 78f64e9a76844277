//! Counts what passed and failed, from the logs.

use anyhow::Result;

use crate::process::{self, Outcome};

#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
}

impl Tally {
    pub fn count(&mut self, name: &str, result: Result<()>) {
        match result {
            Ok(()) => self.passed += 1,
            Err(error) => self.fail(&format!("{name}: {error:#}")),
        }
    }

    fn fail(&mut self, message: &str) {
        println!("FAIL {message}");
        self.failed += 1;
    }

    pub fn count_rust(&mut self, Outcome { log, failure }: Outcome) {
        self.passed += log.lines().filter(|line| line.starts_with("test ") && line.ends_with("... ok")).count();
        if let Some(failure) = failure {
            self.fail(&format!("cargo test: {failure}\n{log}"));
        }
    }

    pub fn count_scenarios(&mut self, suite: &str, Outcome { log, failure }: Outcome) {
        // The addon's own errors are judged by the scenario that caused them.
        let is_stray = |line: &str| process::is_trouble(line) && !line.starts_with("ERROR: Coyote: ");
        let lines: Vec<_> = log.lines().collect();
        for (index, line) in lines.iter().enumerate() {
            if line.starts_with("PASS ") {
                self.passed += 1;
            } else if let Some(message) = line.strip_prefix("FAIL ") {
                self.fail(&format!("{suite} {message}"));
            } else if line.starts_with("NOTE ") {
                println!("{line}");
            } else if is_stray(line) {
                self.fail(&format!("{suite} logged {line}\n{}", lines.get(index + 1).unwrap_or(&"")));
            }
        }
        if failure.is_some() || !lines.contains(&"DONE") {
            let last = lines.iter().rfind(|line| line.starts_with("RUN ")).unwrap_or(&"its start");
            self.fail(&format!("{suite} stopped at {last}: {}", failure.unwrap_or_default()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn failures(log: &str) -> usize {
        let mut tally = Tally::default();
        tally.count_scenarios("suite", Outcome { log: log.into(), failure: None });
        tally.failed
    }

    #[test]
    fn a_scenario_run_must_be_clean_and_complete() {
        assert_eq!(failures("PASS a\nERROR: Coyote: expected by a scenario\nDONE\n"), 0);
        assert_eq!(failures("PASS a\n"), 1);
        assert_eq!(failures("SCRIPT ERROR: oops\nPASS a\nDONE\n"), 1);
        assert_eq!(failures("PASS a\nDONE\nWARNING: ObjectDB instances leaked at exit\n"), 1);
    }
}
