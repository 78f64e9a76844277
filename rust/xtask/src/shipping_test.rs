//! Does what a new user does: unzips the addon into an empty project, plays, exports, plays again.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use regex::Regex;

use crate::godot::Godot;
use crate::workspace::{self, Workspace};
use crate::{export, process};

const JUMP: &str = "coyote jump, 5 ticks late, 96 px high";

pub fn unzip(zip: &Path, project: &Path) -> Result<()> {
    Ok(zip::ZipArchive::new(File::open(zip)?)?.extract(project)?)
}

pub fn play_samples(godot: &Godot, zip: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    unzip(zip, scratch.path())?;
    let project = scratch.path().join("coyote-samples");
    check_links(&project.join("manual"))?;
    workspace::import(godot, &project)?;
    let mut game = godot.in_project(&project);
    let log = process::clean_log(
        game.args(["--headless", "--fixed-fps", "60", "--", "--autoplay"]),
        Duration::from_secs(120),
    )?;
    ensure!(log.contains("coyote"), "the scripted run made no coyote jump: {log}");
    Ok(())
}

fn check_links(manual: &Path) -> Result<()> {
    let link = Regex::new(r"\]\(([\w./-]+)[#)]")?;
    ensure!(manual.join("README.md").exists(), "the zip has no manual");
    for page in
        fs::read_dir(manual)?.flatten().map(|it| it.path()).filter(|it| it.extension().is_some_and(|it| it == "md"))
    {
        for found in link.captures_iter(&fs::read_to_string(&page)?) {
            ensure!(
                manual.join(&found[1]).exists(),
                "{} links to {}, which is not in the zip",
                page.display(),
                &found[1]
            );
        }
    }
    Ok(())
}

/// The template is only a file with the right name, as the message comes before it is opened.
fn check_web_warning(godot: &Godot, project: &Path, scratch: &Path) -> Result<()> {
    let template = scratch.join("web.zip");
    fs::write(&template, "")?;
    let preset = export::Preset { platform: "Web", options: String::new(), template, build: "release", features: "" };
    let log = process::capture(
        &mut preset.command(godot, project, &scratch.join("web/index.html"))?,
        Duration::from_secs(120),
    )?
    .log;
    ensure!(log.contains("turn on Variant > Extensions Support"), "a Web export with no extensions says: {log}");
    Ok(())
}

pub fn run(workspace: &Workspace, godot: &Godot, zip: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let project = scratch.path().join("my game");
    unzip(zip, &project)?;
    // The Asset Library would strip a lone top folder.
    ensure!(fs::read_dir(&project)?.count() == 2, "the zip holds more than addons/ and script_templates/");
    check_links(&project.join("addons/coyote/manual"))?;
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
    check_web_warning(godot, &project, scratch.path())
}
