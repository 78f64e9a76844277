//! Holds each script in the manual to a copy that a scenario runs.

use std::fs;

use anyhow::{Result, ensure};
use regex::Regex;

use crate::workspace::Workspace;

fn bare(text: &str) -> String {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

pub fn check(workspace: &Workspace) -> Result<()> {
    let mut tested = fs::read_to_string(workspace.project().join("tests/scenarios/manual.gd"))?;
    for script in fs::read_dir(workspace.project().join("tests/manual"))? {
        tested += &fs::read_to_string(script?.path())?;
    }
    let (tested, fence) = (bare(&tested), Regex::new(r"(?s)```gdscript(.*?)```")?);
    for page in fs::read_dir(workspace.root.join("docs"))?.flatten().map(|it| it.path()).filter(|it| it.is_file()) {
        for script in fence.captures_iter(&fs::read_to_string(&page)?) {
            ensure!(
                tested.contains(&bare(&script[1])),
                "no test runs this script of {}:{}",
                page.display(),
                &script[1]
            );
        }
    }
    Ok(())
}
