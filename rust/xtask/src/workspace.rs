//! The checkout, and building in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::godot::Godot;
use crate::process;

pub struct Workspace {
    pub root: PathBuf,
}

impl Workspace {
    pub fn find() -> Result<Self> {
        let metadata = cargo_metadata::MetadataCommand::new().no_deps().exec()?;
        Ok(Self { root: metadata.workspace_root.into() })
    }

    pub fn project(&self) -> PathBuf {
        self.root.join("godot_project")
    }

    pub fn target(&self) -> PathBuf {
        self.root.join("target")
    }

    /// The sample's manifest points into `target`, so that is where builds must go.
    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        command.current_dir(&self.root).env("CARGO_TARGET_DIR", self.target()).arg(subcommand);
        command
    }

    /// Builds the library and imports the sample project. Returns Godot, pointed at it.
    pub fn prepare(&self, godot: &Godot) -> Result<Command> {
        process::run(&mut self.cargo("build"))?;
        import(godot, &self.project())?;
        Ok(godot.in_project(&self.project()))
    }
}

pub fn import(godot: &Godot, project: &Path) -> Result<()> {
    // An editor that finds an extension during a headless import can crash as it exits.
    let list = project.join(".godot/extension_list.cfg");
    if !list.exists() {
        fs::create_dir_all(project.join(".godot"))?;
        fs::write(list, "res://addons/coyote/coyote.gdextension\n")?;
    }
    let log = process::clean_log(godot.in_project(project).args(["--headless", "--import"]), Duration::from_secs(300));
    log.map(drop).context("importing the project")
}
