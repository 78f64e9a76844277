//! All tests, with one count at the end.

use std::time::Duration;

use anyhow::{Result, ensure};

use crate::godot::Godot;
use crate::process::{self, Outcome};
use crate::workspace::Workspace;
use crate::{reference, shipping_test};

#[derive(clap::Args)]
pub struct Options {
    /// Runs only the engine scenarios whose name holds this text.
    filter: Option<String>,
    /// The length of each soak.
    #[arg(long, default_value_t = 100_000)]
    soak_ticks: u32,
}

/// A process has one 3D physics engine, so each gets a run. The name is also a feature tag.
const SUITES: [&str; 3] = ["flat", "jolt", "godot_physics"];

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
}

impl Tally {
    fn count(&mut self, name: &str, result: Result<()>) {
        match result {
            Ok(()) => self.passed += 1,
            Err(error) => self.fail(&format!("{name}: {error:#}")),
        }
    }

    fn fail(&mut self, message: &str) {
        println!("FAIL {message}");
        self.failed += 1;
    }

    fn count_rust(&mut self, Outcome { log, failure }: Outcome) {
        self.passed += log.lines().filter(|line| line.starts_with("test ") && line.ends_with("... ok")).count();
        if let Some(failure) = failure {
            self.fail(&format!("cargo test: {failure}\n{log}"));
        }
    }

    fn count_scenarios(&mut self, suite: &str, Outcome { log, failure }: Outcome) {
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

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let godot = Godot::find()?;
    workspace.prepare(&godot)?;
    let mut tally = Tally::default();
    if options.filter.is_none() {
        println!("Running the Rust tests");
        let mut cargo = workspace.cargo("test");
        cargo.args(["--package", "coyote-core", "--package", "xtask", "--no-fail-fast"]);
        tally.count_rust(process::capture(&mut cargo, Duration::from_secs(1800))?);
    }

    println!("Running the engine scenarios");
    let limit = Duration::from_secs(900 + u64::from(options.soak_ticks) / 100);
    let run_suite = |suite: &str| {
        let mut engine = godot.in_project(&workspace.project());
        engine.env("GODOT_EDITOR_CUSTOM_FEATURES", suite);
        engine.args(["--headless", "--fixed-fps", "250", "res://tests/run.tscn", "--", suite]);
        engine.arg(options.soak_ticks.to_string()).args(&options.filter);
        process::capture(&mut engine, limit)
    };
    let outcomes = std::thread::scope(|scope| {
        SUITES
            .map(|suite| scope.spawn(move || run_suite(suite)))
            .map(|thread| thread.join().expect("a suite does not panic"))
    });
    for (suite, outcome) in SUITES.into_iter().zip(outcomes) {
        tally.count_scenarios(suite, outcome?);
    }

    if options.filter.is_none() {
        tally.count("the reference matches the registered API", reference::check(workspace, &godot));
        println!("Packaging the addon and exporting a game with it");
        tally.count("the packaged addon plays and exports", shipping_test::run(workspace, &godot));
    }
    println!("{} passed, {} failed", tally.passed, tally.failed);
    ensure!(tally.passed + tally.failed > 0, "no test matches the filter");
    if tally.failed > 0 {
        // The count stays the last line.
        std::process::exit(1);
    }
    Ok(())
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
