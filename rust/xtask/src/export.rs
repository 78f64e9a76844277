//! Scratch projects outside the checkout, and exporting them as games.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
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
    let preset = format!(
        "[preset.0]\nname=\"game\"\nrunnable=true\nplatform=\"{platform}\"\nexport_filter=\"all_resources\"\ninclude_filter=\"*.bin\"\n\
         custom_features=\"{features}\"\n\
         exclude_filter=\"\"\n[preset.0.options]\ncustom_template/{build}={:?}\n\
         binary_format/architecture=\"{architecture}\"\napplication/bundle_identifier=\"example.coyote.game\"\n",
        godot.template(build)?
    );
    fs::write(project.join("export_presets.cfg"), preset)?;
    fs::create_dir_all(folder)?;
    let mut export = godot.in_project(project);
    export.args(["--headless", &format!("--export-{build}"), "game"]).arg(folder.join(output));
    process::clean_log(&mut export, Duration::from_secs(300))?;
    Ok(folder.join(program))
}
