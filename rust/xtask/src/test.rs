//! All tests, with one count at the end.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::godot::Godot;
use crate::tally::Tally;
use crate::workspace::{self, Workspace};
use crate::{export, package, platforms, process, reference, shipping_test, snippets};

#[derive(clap::Args)]
pub struct Options {
    /// Runs only the engine scenarios whose name matches this regular expression.
    filter: Option<String>,
    /// With a filter, runs them on the packaged libraries, as a whole run does.
    #[arg(long)]
    release: bool,
    /// The length of each soak.
    #[arg(long, default_value_t = 100_000)]
    soak_ticks: u32,
    #[command(flatten)]
    abroad: platforms::Options,
}

/// A process has one 3D physics engine, so each gets a run. The name is also a feature tag.
const SUITES: [&str; 3] = ["flat", "jolt", "godot_physics"];
/// The feature tag that puts physics on a separate thread, and the scenarios that are for it.
const THREADED: &str = "physics_thread";

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let godot = Godot::find()?;
    let mut tally = Tally::default();
    let filter = options.filter.as_deref();
    if filter.is_none() && options.abroad.platform.is_none() {
        println!("Running the Rust tests");
        let mut cargo = workspace.cargo("test");
        cargo.args(["--package", "coyote-core", "--package", "xtask", "--no-fail-fast"]);
        tally.count_rust(process::capture(&mut cargo, Duration::from_secs(1800))?);
    }
    if options.abroad.platform.is_some() {
        platforms::run(
            &mut tally,
            &options.abroad,
            workspace,
            &godot,
            [&options.soak_ticks.to_string(), filter.unwrap_or_default()],
        )?;
    } else if filter.is_none() || options.release {
        run_packaged(&mut tally, options, workspace, &godot)?;
    } else {
        workspace.prepare(&godot)?;
        run_in_editor(&mut tally, options, &godot, &workspace.project())?;
    }
    println!("{} passed, {} failed", tally.passed, tally.failed);
    ensure!(tally.passed + tally.failed > 0, "no test matches the filter");
    if tally.failed > 0 {
        // The count stays the last line.
        std::process::exit(1);
    }
    Ok(())
}

fn run_in_editor(tally: &mut Tally, options: &Options, godot: &Godot, project: &Path) -> Result<()> {
    println!("Running the engine scenarios");
    run_scenarios(tally, options, "debug", |features| {
        let mut engine = godot.in_project(project);
        engine.env("GODOT_EDITOR_CUSTOM_FEATURES", features).arg("res://tests/run.tscn");
        Ok(engine)
    })
}

/// Tests the libraries that ship: the editor's with its checks, and the release export's.
fn run_packaged(tally: &mut Tally, options: &Options, workspace: &Workspace, godot: &Godot) -> Result<()> {
    println!("Packaging the addon");
    let [zip, samples] = &package::write_zips(workspace, &package::Options::default())?;
    tally.count("the samples' zip plays", shipping_test::play_samples(godot, samples));
    tally.count("the packaged addon plays and exports", shipping_test::run(workspace, godot, zip));
    let scratch = tempfile::tempdir()?;
    let project = scratch.path().join("project");
    export::copy_folder(&workspace.project(), &project)?;
    shipping_test::unzip(zip, &project)?;
    export::run_scenarios_at_start(&project)?;
    workspace::import(godot, &project)?;
    tally.count("the reference matches the registered API", reference::check(workspace, godot, &project));
    tally.count("the manual's scripts are tested", snippets::check(workspace));
    run_in_editor(tally, options, godot, &project)?;
    println!("Running them again in a release export");
    run_scenarios(tally, options, "release", |features| {
        let mut game =
            Command::new(export::game(godot, &project, &scratch.path().join(features), "release", features)?);
        // glibc then fills freed memory, so that a use of it shows in a library with no checks.
        game.env("MALLOC_PERTURB_", "165").env("GODOT_SILENCE_ROOT_WARNING", "1");
        Ok(game)
    })
}

/// `start` gives the command that runs the scenarios with these feature tags.
fn run_scenarios(
    tally: &mut Tally,
    options: &Options,
    build: &str,
    start: impl Fn(&str) -> Result<Command>,
) -> Result<()> {
    let limit = Duration::from_secs(900 + u64::from(options.soak_ticks) / 100);
    let filter = options.filter.as_deref().unwrap_or_default();
    let engine = |suite: &str, features: &str, filter: &str| {
        let mut engine = start(features)?;
        engine.args(["--headless", "--fixed-fps", "250", "--", suite, &options.soak_ticks.to_string(), filter]);
        anyhow::Ok(engine)
    };
    let mut engines = SUITES.iter().map(|suite| engine(suite, suite, filter)).collect::<Result<Vec<_>>>()?;
    let outcomes: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> =
            engines.iter_mut().map(|engine| scope.spawn(|| process::capture(engine, limit))).collect();
        threads.into_iter().map(|thread| thread.join().expect("a suite does not panic")).collect()
    });
    for (suite, outcome) in SUITES.into_iter().zip(outcomes) {
        tally.count_scenarios(&format!("{build} {suite}"), outcome?);
    }
    // Each of these keeps two cores busy, so they take turns.
    for suite in SUITES {
        let mut engine = engine(suite, &format!("{suite},{THREADED}"), &format!("^(?={THREADED}).*(?:{filter})"))?;
        tally.count_scenarios(&format!("{build} {suite}"), process::capture(&mut engine, Duration::from_secs(180))?);
    }
    Ok(())
}
