//! The manual as it goes into a zip.

use std::fs;

use anyhow::Result;
use regex::Regex;

use super::{Files, read_folder};
use crate::workspace::Workspace;

/// By path within its folder. With `samples`, the folder is in the sample project, and links into that stay. Any other
/// link that leads out of it becomes plain text.
pub fn files(workspace: &Workspace, samples: bool) -> Result<Files> {
    let outward = Regex::new(r"\[([^\]]*)\]\(\.\./([^)]*)\)")?;
    let relink = |link: &regex::Captures| match link[2].strip_prefix("godot_project/demo/").filter(|_| samples) {
        Some(path) => format!("[{}](../demo/{path})", &link[1]),
        None => link[1].into(),
    };
    let mut files = read_folder(&workspace.root.join("docs"), "")?;
    for (_, bytes) in files.iter_mut().filter(|(name, _)| name.ends_with(".md")) {
        *bytes = outward.replace_all(std::str::from_utf8(bytes)?, relink).into_owned().into();
    }
    files.insert(
        "CHANGELOG.md".into(),
        fs::read_to_string(workspace.root.join("CHANGELOG.md"))?.replace("](docs/", "](").into(),
    );
    // Or the pictures would be imported, and exported with the game.
    files.insert(".gdignore".into(), Vec::new());
    Ok(files)
}
