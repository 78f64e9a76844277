//! Builds, plays, tests, times and packages Coyote.

mod bench;
mod export;
mod godot;
mod package;
mod platforms;
mod process;
mod reference;
mod shipping_test;
mod snippets;
mod tally;
mod test;
mod workspace;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::Parser;

use crate::godot::Godot;
use crate::workspace::Workspace;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Plays the sample. With no display, prints the jumps of a scripted run.
    Play,
    /// Opens the sample project in the editor.
    Editor,
    /// Runs the core's tests, the engine scenarios and the packaged addon.
    Test(test::Options),
    /// Times the bodies beside a plain GDScript controller.
    Bench(bench::Options),
    /// Writes the addon's zip and the samples' to target/dist.
    Package(package::Options),
    /// Puts the addon into a Godot project.
    Install {
        /// The folder that holds project.godot.
        path: PathBuf,
    },
    /// Rewrites docs/reference.md from the registered classes.
    Reference,
}

fn main() -> ExitCode {
    let task = Task::parse();
    match Workspace::find().and_then(|workspace| run(task, &workspace)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(task: Task, workspace: &Workspace) -> Result<()> {
    match task {
        Task::Play => play(workspace),
        Task::Editor => process::run(workspace.prepare(&Godot::find()?)?.arg("--editor")),
        Task::Test(options) => test::run(workspace, &options),
        Task::Bench(options) => bench::run(workspace, &options),
        Task::Package(options) => package::write_zips(workspace, &options)
            .map(|zips| zips.iter().for_each(|zip| println!("{}", zip.display()))),
        Task::Install { path } => package::install(workspace, &path),
        Task::Reference => reference::write(workspace),
    }
}

fn play(workspace: &Workspace) -> Result<()> {
    let mut game = workspace.prepare(&Godot::find()?)?;
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") {
        return process::run(&mut game);
    }
    eprintln!("There is no display, so this is a scripted run of the sample.");
    game.args(["--headless", "--fixed-fps", "60", "--", "--autoplay"]);
    print!("{}", process::clean_log(&mut game, Duration::from_secs(120))?);
    Ok(())
}
