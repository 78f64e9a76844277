//! Scratch projects outside the checkout, and exporting them as games.

use std::env::consts::{ARCH, OS};
use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::godot::Godot;
use crate::process;

pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    for entry in WalkDir::new(from) {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(target)?
        } else {
            fs::copy(entry.path(), target).map(drop)?
        }
    }
    Ok(())
}

/// Makes `folder` a project called "game". `settings` is more text for project.godot.
pub fn write_project(folder: &Path, main_scene: &str, settings: &str) -> Result<()> {
    let text = format!(
        "config_version=5\n[application]\nconfig/name=\"game\"\nrun/main_scene=\"{main_scene}\"\n\
         [rendering]\ntextures/vram_compression/import_etc2_astc=true\n{settings}"
    );
    Ok(fs::write(folder.join("project.godot"), text)?)
}

pub fn run_scenarios_at_start(project: &Path) -> Result<()> {
    let settings = "[application]\nrun/main_scene=\"res://tests/run.tscn\"\nrun/flush_stdout_on_print=true\n\
                    [audio]\ngeneral/default_playback_type.web=0\n";
    Ok(OpenOptions::new().append(true).open(project.join("project.godot"))?.write_all(settings.as_bytes())?)
}

/// Exports an imported project into `folder`, and returns the game's program. `build` is "release" or
/// "debug", and `features` are its custom feature tags.
pub fn game(godot: &Godot, project: &Path, folder: &Path, build: &str, features: &str) -> Result<PathBuf> {
    let (platform, output, program) = match OS {
        "windows" => ("Windows Desktop", "game.exe", "game.exe"),
        "macos" => ("macOS", "game.app", "game.app/Contents/MacOS/game"),
        _ => ("Linux", "game", "game"),
    };
    let architecture = match (OS, ARCH) {
        ("macos", _) => "universal",
        (_, "aarch64") => "arm64",
        (_, other) => other,
    };
    let options =
        format!("binary_format/architecture=\"{architecture}\"\napplication/bundle_identifier=\"example.coyote.game\"");
    let preset = Preset { platform, options, template: godot.template(build)?, build, features };
    process::clean_log(&mut preset.command(godot, project, &folder.join(output))?, Duration::from_secs(300))?;
    Ok(folder.join(program))
}

pub struct Preset<'a> {
    pub platform: &'a str,
    /// Lines of export_presets.cfg.
    pub options: String,
    pub template: PathBuf,
    pub build: &'a str,
    pub features: &'a str,
}

impl Preset<'_> {
    /// Writes the preset, and returns the command that exports by it.
    pub fn command(&self, godot: &Godot, project: &Path, output: &Path) -> Result<Command> {
        let Self { platform, options, template, build, features } = self;
        let preset = format!(
            "[preset.0]\nname=\"game\"\nrunnable=true\nplatform=\"{platform}\"\nexport_filter=\"all_resources\"\n\
             include_filter=\"*.bin\"\nexclude_filter=\"\"\ncustom_features=\"{features}\"\n\
             [preset.0.options]\ncustom_template/{build}={template:?}\n{options}\n"
        );
        fs::write(project.join("export_presets.cfg"), preset)?;
        fs::create_dir_all(output.parent().context("a file has a folder")?)?;
        let mut export = godot.in_project(project);
        export.args(["--headless", &format!("--export-{build}"), "game"]).arg(output);
        Ok(export)
    }
}
