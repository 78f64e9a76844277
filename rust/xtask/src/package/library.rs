//! The libraries of each platform: how they are built, named and listed in the manifest.

use std::env::consts::{ARCH, OS};

use anyhow::{Context, Result};

use crate::process;
use crate::workspace::Workspace;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Carries the F1 help and the jump preview.
    Editor,
    /// For debug exports. It and the editor's have the bindings' checks on.
    Debug,
    /// For release exports.
    Game,
    /// A game's library that also counts its allocations.
    Benchmark,
}

pub struct Platform {
    /// Words that a Rust target for it holds.
    words: [&'static str; 2],
    /// Godot's feature tags for it.
    tags: &'static str,
    /// The file that Cargo writes.
    built: &'static str,
    has_editor: bool,
}

const fn platform(words: [&'static str; 2], tags: &'static str, built: &'static str, has_editor: bool) -> Platform {
    Platform { words, tags, built, has_editor }
}

static PLATFORMS: [Platform; 10] = [
    platform(["aarch64", "android"], "android.arm64", "libcoyote.so", false),
    platform(["x86_64", "android"], "android.x86_64", "libcoyote.so", false),
    platform(["x86_64", "linux"], "linux.x86_64", "libcoyote.so", true),
    platform(["aarch64", "linux"], "linux.arm64", "libcoyote.so", true),
    platform(["x86_64", "windows"], "windows.x86_64", "coyote.dll", true),
    platform(["aarch64", "windows"], "windows.arm64", "coyote.dll", true),
    platform(["universal2", "darwin"], "macos", "libcoyote.dylib", true),
    platform(["aarch64", "darwin"], "macos.arm64", "libcoyote.dylib", true),
    platform(["x86_64", "darwin"], "macos.x86_64", "libcoyote.dylib", true),
    platform(["wasm32", "emscripten"], "web.nothreads.wasm32", "coyote.wasm", false),
];

/// Every library that a package can hold, with its key in the manifest. Of the keys that fit,
/// Godot takes the one with the most tags, so the editor and debug exports get their own.
pub fn all() -> impl Iterator<Item = (String, String)> {
    PLATFORMS.iter().flat_map(|platform| platform.roles().map(|role| (platform.file(role), platform.key(role))))
}

impl Platform {
    /// `None` is this system.
    pub fn of(target: Option<&str>) -> Result<&'static Self> {
        let host = format!("{ARCH}-{}", OS.replace("macos", "darwin"));
        let target = target.unwrap_or(&host);
        let found = PLATFORMS.iter().find(|platform| platform.words.iter().all(|word| target.contains(word)));
        found.with_context(|| format!("{target} is not a platform that the addon is packaged for"))
    }

    pub fn roles(&self) -> impl Iterator<Item = Role> {
        self.has_editor.then_some(Role::Editor).into_iter().chain([Role::Debug, Role::Game])
    }

    fn key(&self, role: Role) -> String {
        let suffix = match role {
            Role::Editor => ".editor",
            Role::Debug => ".template_debug",
            Role::Game | Role::Benchmark => "",
        };
        format!("{}{suffix}", self.tags)
    }

    pub fn file(&self, role: Role) -> String {
        format!("bin/{}", self.built.replacen('.', &format!(".{}.", self.key(role)), 1))
    }

    pub fn build(&self, workspace: &Workspace, role: Role, target: Option<&str>, zig: bool) -> Result<Vec<u8>> {
        let profile = if matches!(role, Role::Editor | Role::Debug) { "release" } else { "game" };
        let mut cargo = workspace.cargo(if zig { "zigbuild" } else { "build" });
        cargo.args(["--package", "coyote", "--profile", profile]);
        cargo.arg("--no-default-features").arg("--features").arg(match role {
            Role::Editor => "editor,threads",
            Role::Debug if self.tags.contains("nothreads") => "",
            Role::Debug => "threads",
            Role::Game => "unchecked",
            Role::Benchmark => "unchecked,count-allocations",
        });
        let mut folder = workspace.target();
        if let Some(target) = target {
            cargo.args(["--target", target]);
            // cargo-zigbuild takes the glibc version after a dot, and leaves it out of the folder.
            folder.extend(target.split('.').next());
        }
        process::run(&mut cargo)?;
        let path = folder.join(profile).join(self.built);
        std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
    }
}
