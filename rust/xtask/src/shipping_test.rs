//! Does what a new user does: unzips the addon into an empty project, plays, exports, plays again.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::godot::Godot;
use crate::workspace::{self, Workspace};
use crate::{export, process};

const JUMP: &str = "coyote jump, 5 ticks late, 96 px high";

pub fn unzip(zip: &Path, project: &Path) -> Result<()> {
    Ok(zip::ZipArchive::new(File::open(zip)?)?.extract(project)?)
}

pub fn run(workspace: &Workspace, godot: &Godot, zip: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let project = scratch.path().join("my game");
    unzip(zip, &project)?;
    ensure!(fs::read_dir(&project)?.count() == 2, "the zip holds more than addons/ and script_templates/");
    for class in ["CoyoteBody2D", "CoyoteBody3D"] {
        let template = format!("res://script_templates/{class}/character.gd");
        ensure!(project.join(&template["res://".len()..]).exists(), "the zip lacks {template}");
    }
    let notices = fs::read_to_string(project.join("addons/coyote/THIRD_PARTY_NOTICES.txt"))?;
    ensure!(
        notices.contains("\ngodot-core ") && notices.contains("Mozilla Public License"),
        "the notices lack the bindings"
    );
    export::copy_folder(&workspace.project().join("tests/shipped"), &project.join("tests/shipped"))?;
    export::write_project(&project, "res://tests/shipped/late_jump.tscn", "")?;
    workspace::import(godot, &project)?;

    let exported = |build| export::game(godot, &project, &scratch.path().join(build), build, "").map(Command::new);
    let games = [
        (godot.in_project(&project), "balanced"),
        (exported("debug")?, "balanced"),
        (exported("release")?, "disengaged"),
    ];
    for (mut game, checks) in games {
        game.env("GODOT_SILENCE_ROOT_WARNING", "1").args(["--headless", "--fixed-fps", "60"]);
        let log = process::clean_log(&mut game, Duration::from_secs(60))?;
        let said: Vec<_> = log.lines().filter(|line| !line.is_empty() && !line.starts_with("Godot Engine v")).collect();
        let is_right = matches!(said[..], [banner, JUMP] if banner.ends_with(&format!("safeguards {checks})")));
        ensure!(is_right, "{} printed {said:?}, not {checks} checks and {JUMP:?}", game.get_program().display());
    }
    Ok(())
}
