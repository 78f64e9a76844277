//! Exports the benchmark as a release game with the library that games ship, and runs it.

use std::process::Command;

use anyhow::Result;

use crate::godot::Godot;
use crate::workspace::{self, Workspace};
use crate::{export, package, process};

#[derive(clap::Args)]
pub struct Options {
    /// Runs only the rows whose name matches this regular expression, such as "2D" or "rest$".
    filter: Option<String>,
    /// Uses Godot Physics in 3D in place of Jolt.
    #[arg(long)]
    godot_physics: bool,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let godot = Godot::find()?;
    let folder = workspace.target().join("bench");
    let scratch = tempfile::tempdir()?;
    let project = scratch.path().join("project");
    package::unpack(&package::for_benchmark(workspace)?, &project)?;
    export::copy_folder(&workspace.project().join("bench"), &project.join("bench"))?;
    let physics = if options.godot_physics { "GodotPhysics3D" } else { "Jolt Physics" };
    let settings = format!(
        "[physics]\n3d/physics_engine=\"{physics}\"\njolt_physics_3d/limits/max_bodies=32768\n\
         [application]\nrun/flush_stdout_on_print=true\n"
    );
    export::write_project(&project, "res://bench/bench.tscn", &settings)?;
    workspace::import(&godot, &project)?;
    let game = export::game(&godot, &project, &folder.join("game"), "release", "")?;
    let mut game = Command::new(game);
    game.env("GODOT_SILENCE_ROOT_WARNING", "1");
    process::run(game.args(["--headless", "--no-header", "--fixed-fps", "60", "--"]).args(&options.filter))
}
