//! The licences of the crates that are linked into the libraries, as cargo-about finds them.

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::process;
use crate::workspace::Workspace;

const VERSION: &str = "0.9.3";

pub fn write(workspace: &Workspace) -> Result<String> {
    let (tools, settings) = (workspace.target().join("tools"), workspace.root.join("rust/xtask/notices"));
    // It runs for a second, so the quicker build is the better one. Cargo skips a version that is there.
    let mut install = workspace.cargo("install");
    install.args(["cargo-about", "--quiet", "--locked", "--debug", "--features", "cli", "--version", VERSION]);
    process::run(install.env_remove("CARGO_TARGET_DIR").arg("--root").arg(&tools))?;
    process::run(workspace.cargo("fetch").arg("--quiet"))?;

    let notices = workspace.target().join("notices.txt");
    let mut about = Command::new(tools.join("bin/cargo-about"));
    about.current_dir(workspace.root.join("rust/extension")).args(["generate", "--frozen", "--fail"]);
    about.arg("--config").arg(settings.join("about.toml")).arg("--output-file").arg(&notices);
    process::run(about.arg(settings.join("notices.hbs")))?;
    Ok(fs::read_to_string(notices)?)
}
