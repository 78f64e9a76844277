//! The addon as users get it: a zip, or files in their project.

mod inspect;
pub mod library;
mod manual;
mod notices;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use self::library::{Platform, Role};
use crate::workspace::Workspace;

const ADDON: &str = "addons/coyote";
/// Attach Script looks here, and preselects the template of the nearest class.
const TEMPLATES: [&str; 2] = ["script_templates/CoyoteBody2D", "script_templates/CoyoteBody3D"];

#[derive(clap::Args, Default)]
pub struct Options {
    /// A Rust target to build for, in place of this system. May be given many times.
    #[arg(long = "target")]
    targets: Vec<String>,
    /// Links with cargo-zigbuild, which also knows universal2-apple-darwin and glibc suffixes.
    #[arg(long)]
    zig: bool,
    /// Builds nothing, and takes the libraries from these earlier zips, which must cover every platform.
    #[arg(long, num_args = 1.., conflicts_with = "targets")]
    join: Vec<PathBuf>,
}

/// Contents by path.
pub type Files = BTreeMap<String, Vec<u8>>;

fn libraries(workspace: &Workspace, options: &Options) -> Result<Files> {
    let mut files = Files::new();
    for path in &options.join {
        let mut zip =
            zip::ZipArchive::new(File::open(path).with_context(|| format!("cannot open {}", path.display()))?)?;
        for (name, _) in library::all() {
            if let Ok(mut entry) = zip.by_name(&format!("{ADDON}/{name}")) {
                std::io::copy(&mut entry, files.entry(name).insert_entry(Vec::new()).get_mut())?;
            }
        }
    }
    if !options.join.is_empty() {
        let is_missing = |tags: &&str| !library::all().any(|(file, key)| key == *tags && files.contains_key(&file));
        let missing: Vec<_> = library::RELEASED.into_iter().filter(is_missing).collect();
        ensure!(missing.is_empty(), "the zips lack libraries for {}", missing.join(", "));
    }
    let host = (options.targets.is_empty() && options.join.is_empty()).then_some(None);
    for target in options.targets.iter().map(|target| Some(target.as_str())).chain(host) {
        let platform = Platform::of(target)?;
        let build = |is_game: bool| {
            let all = platform.variants().flat_map(|platform| platform.roles().map(move |role| (platform, role)));
            let wanted = all.filter(|(_, role)| (*role == Role::Game) == is_game);
            wanted
                .map(|(platform, role)| {
                    Ok((platform.file(role), platform.build(workspace, role, target, options.zig)?))
                })
                .collect()
        };
        // Much of a build takes one core, and these two have a folder each.
        let (game, checked): (Result<Files>, Result<Files>) = std::thread::scope(|scope| {
            let game = scope.spawn(|| build(true));
            let checked = build(false);
            (game.join().expect("a build does not panic"), checked)
        });
        files.extend(game?.into_iter().chain(checked?));
    }
    Ok(files)
}

/// The sample's manifest, with the libraries that `files` holds in place of its own.
fn manifest(sample: &str, files: &Files) -> Result<String> {
    let (head, _) = sample.split_once("[libraries]").context("the manifest lists no libraries")?;
    // Reloading would drop the state of every body in an open scene, and users have nothing to rebuild.
    let mut manifest = head.replace("reloadable = true", "reloadable = false") + "[libraries]\n";
    for (file, tags) in library::all().filter(|(file, _)| files.contains_key(file)) {
        manifest += &format!("{tags} = \"{file}\"\n");
    }
    Ok(manifest)
}

/// Every file in a folder, named by `prefix` and its path there.
fn read_folder(folder: &Path, prefix: &str) -> Result<Files> {
    let mut files = Files::new();
    for entry in WalkDir::new(folder) {
        let path = entry?.into_path();
        if path.is_file() {
            files.insert(
                format!("{prefix}{}", path.strip_prefix(folder)?.display()).replace('\\', "/"),
                fs::read(&path)?,
            );
        }
    }
    Ok(files)
}

fn within(folder: &str, files: Files) -> impl Iterator<Item = (String, Vec<u8>)> {
    files.into_iter().map(move |(name, bytes)| (format!("{folder}/{name}"), bytes))
}

/// `files` holds the libraries, by path within the addon's folder. The result is by path in a project.
pub fn with_manifest(workspace: &Workspace, mut files: Files) -> Result<Files> {
    let manifest = manifest(&fs::read_to_string(workspace.project().join(ADDON).join("coyote.gdextension"))?, &files)?;
    files.insert("coyote.gdextension".into(), manifest.into());
    Ok(within(ADDON, files).collect())
}

fn complete(workspace: &Workspace, libraries: Files) -> Result<Files> {
    let (source, mut files) = (workspace.project().join(ADDON), Files::new());
    files.insert("README.md".into(), fs::read(source.join("README.md"))?);
    files.insert("LICENSE".into(), fs::read(workspace.root.join("LICENSE"))?);
    files.insert("THIRD_PARTY_NOTICES.txt".into(), notices::write(workspace)?.into());
    files.extend(within("manual", manual::files(workspace, false)?));
    let mut files: Files = within(ADDON, files).chain(with_manifest(workspace, libraries)?).collect();
    for folder in [format!("{ADDON}/icons").as_str(), &format!("{ADDON}/modifiers")].into_iter().chain(TEMPLATES) {
        files.extend(read_folder(&workspace.project().join(folder), &format!("{folder}/"))?);
    }
    Ok(files)
}

/// The addon with only this system's game library, which the editor can load as well.
pub fn for_benchmark(workspace: &Workspace) -> Result<Files> {
    let platform = Platform::of(None)?;
    with_manifest(
        workspace,
        Files::from([(platform.file(Role::Game), platform.build(workspace, Role::Benchmark, None, false)?)]),
    )
}

/// The sample project around an addon.
fn samples(workspace: &Workspace, mut files: Files) -> Result<Files> {
    files.retain(|name, _| !name.starts_with(&format!("{ADDON}/manual/")));
    files.extend(read_folder(&workspace.project().join("demo"), "demo/")?);
    files.extend(within("manual", manual::files(workspace, true)?));
    files.insert("project.godot".into(), fs::read(workspace.project().join("project.godot"))?);
    Ok(within("coyote-samples", files).collect())
}

/// Returns the addon's zip and the samples'.
pub fn write_zips(workspace: &Workspace, options: &Options) -> Result<[PathBuf; 2]> {
    let addon = complete(workspace, libraries(workspace, options)?)?;
    Ok([write_zip(workspace, "coyote", &addon)?, write_zip(workspace, "coyote-samples", &samples(workspace, addon)?)?])
}

fn write_zip(workspace: &Workspace, name: &str, files: &Files) -> Result<PathBuf> {
    let folder = workspace.target().join("dist");
    fs::create_dir_all(&folder)?;
    let path = folder.join(format!("{name}-{}.zip", env!("CARGO_PKG_VERSION")));
    let mut zip = zip::ZipWriter::new(File::create(&path)?);
    for (name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    zip.finish()?;
    Ok(path)
}

pub fn unpack(files: &Files, project: &Path) -> Result<()> {
    for (name, bytes) in files {
        let path = project.join(name);
        fs::create_dir_all(path.parent().context("a file has a folder")?)?;
        // Writing into a library that an open editor has loaded would crash it.
        let draft = path.with_added_extension("part");
        fs::write(&draft, bytes)
            .and_then(|()| fs::rename(&draft, &path))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

pub fn install(workspace: &Workspace, project: &Path) -> Result<()> {
    ensure!(
        project.join("project.godot").is_file(),
        "{} is not a Godot project: it has no project.godot",
        project.display()
    );
    let is_sample = project.canonicalize()? == workspace.project().canonicalize()?;
    ensure!(!is_sample, "{} is the sample project, which has the addon already", project.display());
    unpack(&complete(workspace, libraries(workspace, &Options::default())?)?, project)?;
    println!("Installed into {}", project.join(ADDON).display());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manifest_lists_only_what_is_there_by_relative_path() {
        let file = Platform::of(Some("x86_64-pc-windows-gnu")).unwrap().file(Role::Game);
        let sample = "reloadable = true\n[libraries]\nlinux.debug = \"res://../target/libcoyote.so\"\n";
        assert_eq!(
            manifest(sample, &Files::from([(file, Vec::new())])).unwrap(),
            "reloadable = false\n[libraries]\nwindows.x86_64 = \"bin/coyote.windows.x86_64.dll\"\n"
        );
    }

    #[test]
    fn a_release_that_lacks_a_platform_fails() {
        let folder = tempfile::tempdir().unwrap();
        let workspace = Workspace { root: folder.path().into() };
        let mut files: Files = library::all().map(|(file, _)| (format!("{ADDON}/{file}"), Vec::new())).collect();
        let join = |files: &Files| {
            libraries(
                &workspace,
                &Options { join: vec![write_zip(&workspace, "part", files).unwrap()], ..Options::default() },
            )
        };
        assert!(join(&files).is_ok());
        files.retain(|name, _| !name.contains("web.threads"));
        assert_eq!(join(&files).unwrap_err().to_string(), "the zips lack libraries for web.threads.wasm32");
    }

    #[test]
    fn install_refuses_a_folder_that_is_not_a_project() {
        let folder = tempfile::tempdir().unwrap();
        let error = install(&Workspace { root: folder.path().into() }, folder.path()).unwrap_err();
        assert!(error.to_string().contains("not a Godot project"));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[test]
    fn unpacking_touches_only_its_own_files() {
        let project = tempfile::tempdir().unwrap();
        fs::write(project.path().join("project.godot"), "mine").unwrap();
        unpack(&Files::from([("addons/coyote/bin/a.so".into(), b"new".to_vec())]), project.path()).unwrap();
        let files = walkdir::WalkDir::new(project.path()).sort_by_file_name().into_iter().flatten();
        let contents: Vec<_> = files.filter_map(|entry| fs::read_to_string(entry.path()).ok()).collect();
        assert_eq!(contents, ["new", "mine"]);
        assert!(project.path().join("addons/coyote/bin/a.so").exists());
    }
}
