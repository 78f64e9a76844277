//! The manual's reference page, which is made from the registered classes and their F1 help.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::godot::Godot;
use crate::process;
use crate::workspace::Workspace;

const PAGE: &str = "docs/reference.md";

fn generate(workspace: &Workspace, godot: &Godot, project: &Path) -> Result<String> {
    let draft = workspace.target().join("reference.md");
    let mut engine = godot.in_project(project);
    engine.args(["--headless", "--script", "res://tests/reference.gd", "--"]).arg(&draft);
    process::clean_log(&mut engine, Duration::from_secs(60))?;
    Ok(fs::read_to_string(draft)?)
}

pub fn write(workspace: &Workspace) -> Result<()> {
    let godot = Godot::find()?;
    workspace.prepare(&godot)?;
    Ok(fs::write(workspace.root.join(PAGE), generate(workspace, &godot, &workspace.project())?)?)
}

pub fn check(workspace: &Workspace, godot: &Godot, project: &Path) -> Result<()> {
    let page = fs::read_to_string(workspace.root.join(PAGE))?;
    ensure!(
        generate(workspace, godot, project)?.lines().eq(page.lines()),
        "{PAGE} is out of date; run `cargo xtask reference`"
    );
    Ok(())
}
