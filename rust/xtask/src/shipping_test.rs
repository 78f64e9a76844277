//! Does what a new user does: unzips the addon into an empty project, plays, exports, plays again.

use std::fs::{self, File};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::godot::Godot;
use crate::workspace::{self, Workspace};
use crate::{export, package, process};

const JUMP: &str = "coyote jump, 5 ticks late, 96 px high";

pub fn run(workspace: &Workspace, godot: &Godot) -> Result<()> {
    let zip = package::write_zip(workspace, &package::Options::default())?;
    let scratch = tempfile::tempdir()?;
    let project = scratch.path().join("my game");
    zip::ZipArchive::new(File::open(zip)?)?.extract(&project)?;
    ensure!(fs::read_dir(&project)?.count() == 1, "the zip holds more than addons/");
    export::copy_folder(&workspace.project().join("tests/shipped"), &project.join("tests/shipped"))?;
    export::write_project(&project, "res://tests/shipped/late_jump.tscn", "")?;
    workspace::import(godot, &project)?;

    let exported = export::release_game(godot, &project, &scratch.path().join("export"))?;
    for mut game in [godot.in_project(&project), Command::new(exported)] {
        game.env("GODOT_SILENCE_ROOT_WARNING", "1").args(["--headless", "--fixed-fps", "60"]);
        let log = process::clean_log(&mut game, Duration::from_secs(60))?;
        let said: Vec<_> = log.lines().filter(|line| !line.is_empty() && !line.starts_with("Godot Engine v")).collect();
        ensure!(said == [JUMP], "{} printed {said:?}, not just {JUMP:?}", game.get_program().display());
    }
    Ok(())
}
