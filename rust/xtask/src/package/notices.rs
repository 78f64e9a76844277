//! The licences of the crates that are linked into the libraries.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Context, Result};
use cargo_metadata::{DependencyKind, MetadataCommand, Package};

use crate::workspace::Workspace;

fn licence_texts(package: &Package) -> Result<Vec<String>> {
    let folder = package.manifest_path.parent().context("a manifest has a folder")?;
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if entry.path().is_file()
            && ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"].iter().any(|start| name.starts_with(start))
        {
            texts.push(fs::read_to_string(entry.path())?.replace("\r\n", "\n"));
        }
    }
    Ok(texts)
}

pub fn write(workspace: &Workspace) -> Result<String> {
    let metadata = MetadataCommand::new().current_dir(&workspace.root).exec()?;
    let graph = metadata.resolve.as_ref().context("Cargo gave no dependency graph")?;
    let mut pending: Vec<_> = metadata.workspace_default_members.iter().collect();
    let mut linked = BTreeSet::new();
    while let Some(id) = pending.pop() {
        let runs_only_in_the_compiler = metadata[id].targets.iter().any(cargo_metadata::Target::is_proc_macro);
        if !runs_only_in_the_compiler && linked.insert(id) {
            let used = graph[id]
                .deps
                .iter()
                .filter(|dep| dep.dep_kinds.iter().any(|kind| kind.kind == DependencyKind::Normal));
            pending.extend(used.map(|dep| &dep.pkg));
        }
    }

    let mut notices = String::from(
        "Coyote's libraries contain the Rust standard library (MIT OR Apache-2.0) and, depending on the\n\
         platform, these crates, all unmodified. The source code of each is at the address given.\n\
         The Mozilla Public License 2.0 is at https://mozilla.org/MPL/2.0/.\n\n",
    );
    let mut users_of_text = BTreeMap::<String, Vec<String>>::new();
    for package in linked.into_iter().map(|id| &metadata[id]).filter(|package| package.source.is_some()) {
        let licence = package.license.as_deref().with_context(|| format!("{} names no licence", package.name))?;
        let address = package.repository.as_deref().unwrap_or_default();
        notices += &format!("{} {}  {licence}  {address}\n", package.name, package.version);
        for text in licence_texts(package)? {
            users_of_text.entry(text).or_default().push(package.name.to_string());
        }
    }
    for (text, users) in users_of_text {
        notices += &format!("\n\n==== {} ====\n\n{text}", users.join(", "));
    }
    Ok(notices)
}
