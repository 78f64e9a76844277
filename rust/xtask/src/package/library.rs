//! The libraries of each platform: how they are built, named and listed in the manifest.

use std::env::consts::{ARCH, OS};
use std::path::PathBuf;
use std::process::Command;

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
    /// What `cargo build` makes.
    Development,
}

/// The oldest Android that Godot runs on.
const ANDROID_API: u32 = 24;
/// What a release has libraries for.
pub const RELEASED: [&str; 9] = [
    "linux.x86_64",
    "linux.arm64",
    "windows.x86_64",
    "macos",
    "android.arm64",
    "android.x86_64",
    "ios",
    "web.nothreads.wasm32",
    "web.threads.wasm32",
];

pub struct Platform {
    /// Words that a Rust target for it holds.
    words: [&'static str; 2],
    /// Godot's feature tags for it.
    pub tags: &'static str,
    /// The file that Cargo writes.
    built: &'static str,
    has_editor: bool,
}

const fn platform(words: [&'static str; 2], tags: &'static str, built: &'static str, has_editor: bool) -> Platform {
    Platform { words, tags, built, has_editor }
}

static PLATFORMS: [Platform; 12] = [
    platform(["aarch64", "android"], "android.arm64", "libcoyote.so", false),
    platform(["x86_64", "android"], "android.x86_64", "libcoyote.so", false),
    platform(["x86_64", "linux"], "linux.x86_64", "libcoyote.so", true),
    platform(["aarch64", "linux"], "linux.arm64", "libcoyote.so", true),
    platform(["x86_64", "windows"], "windows.x86_64", "coyote.dll", true),
    platform(["aarch64", "windows"], "windows.arm64", "coyote.dll", true),
    platform(["universal2", "darwin"], "macos", "libcoyote.dylib", true),
    platform(["aarch64", "darwin"], "macos.arm64", "libcoyote.dylib", true),
    platform(["x86_64", "darwin"], "macos.x86_64", "libcoyote.dylib", true),
    platform(["aarch64", "ios"], "ios", "libcoyote.dylib", false),
    platform(["wasm32", "emscripten"], "web.nothreads.wasm32", "coyote.wasm", false),
    platform(["wasm32", "emscripten"], "web.threads.wasm32", "coyote.wasm", false),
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

    /// This and the others that the same target builds.
    pub fn variants(&'static self) -> impl Iterator<Item = &'static Self> {
        PLATFORMS.iter().filter(|other| other.words == self.words)
    }

    pub fn roles(&self) -> impl Iterator<Item = Role> {
        self.has_editor.then_some(Role::Editor).into_iter().chain([Role::Debug, Role::Game])
    }

    fn key(&self, role: Role) -> String {
        let suffix = match role {
            Role::Editor | Role::Development => ".editor",
            Role::Debug => ".template_debug",
            Role::Game | Role::Benchmark => "",
        };
        format!("{}{suffix}", self.tags)
    }

    pub fn file(&self, role: Role) -> String {
        format!("bin/{}", self.built.replacen('.', &format!(".{}.", self.key(role)), 1))
    }

    pub fn build(&self, workspace: &Workspace, role: Role, target: Option<&str>, zig: bool) -> Result<Vec<u8>> {
        let (profile, output) = match role {
            Role::Development => ("dev", "debug"),
            Role::Editor | Role::Debug => ("release", "release"),
            Role::Game | Role::Benchmark => ("game", "game"),
        };
        let mut cargo = workspace.cargo(if zig { "zigbuild" } else { "build" });
        cargo.args(["--package", "coyote", "--profile", profile]);
        let is_web = self.tags.starts_with("web");
        cargo.arg("--no-default-features").arg("--features").arg(match role {
            Role::Editor => "editor,threads",
            Role::Development => "default",
            Role::Debug if self.tags.contains("nothreads") => "",
            Role::Debug => "threads",
            Role::Game => "unchecked",
            Role::Benchmark => "unchecked,count-allocations",
        });
        target.inspect(|target| self.follow_recipe(&mut cargo, target));
        let mut folder = workspace.target();
        if let Some(target) = target {
            // The Web's flags would have the build scripts of every other platform built again.
            folder.extend(is_web.then_some(self.tags));
            cargo.env("CARGO_TARGET_DIR", &folder);
            cargo.args(["--target", target]);
            // cargo-zigbuild takes the glibc version after a dot, and leaves it out of the folder.
            folder.extend(target.split('.').next());
        }
        process::run(&mut cargo)?;
        let path = folder.join(output).join(self.built);
        let library = std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        super::inspect::check(&library, target.unwrap_or_default()).with_context(|| self.file(role))?;
        Ok(library)
    }

    /// What a platform needs beyond a plain build. A linker that the user has named stays.
    fn follow_recipe(&self, cargo: &mut Command, target: &str) {
        let variable = |name: &str| format!("CARGO_TARGET_{}_{name}", target.to_uppercase().replace('-', "_"));
        let mut linker = None;
        let flags = match self.tags {
            "android.arm64" | "android.x86_64" => {
                let tools = format!("toolchains/llvm/prebuilt/{}-x86_64/bin", OS.replace("macos", "darwin"));
                let ndk = std::env::var_os("ANDROID_NDK_HOME").map(PathBuf::from);
                linker = ndk.map(|ndk| ndk.join(tools).join(format!("{target}{ANDROID_API}-clang")));
                "-C link-arg=-Wl,-z,max-page-size=16384".into()
            }
            "linux.arm64" => {
                linker = (ARCH != "aarch64" && !target.contains('.')).then(|| "aarch64-linux-gnu-gcc".into());
                String::new()
            }
            // Players then need no Visual C++ runtime.
            _ if target.ends_with("msvc") => "-C target-feature=+crt-static".into(),
            "web.nothreads.wasm32" | "web.threads.wasm32" => self.web_recipe(cargo),
            _ => String::new(),
        };
        cargo
            .envs(linker.filter(|_| std::env::var_os(variable("LINKER")).is_none()).map(|it| (variable("LINKER"), it)));
        cargo.envs((!flags.is_empty()).then(|| (variable("RUSTFLAGS"), flags)));
    }

    /// Godot's templates have no exceptions, so the standard library is built again without them.
    fn web_recipe(&self, cargo: &mut Command) -> String {
        cargo.env("RUSTC_BOOTSTRAP", "1").args(["-Zbuild-std=std,panic_abort", "-Zbuild-std-features="]);
        // Some packaged Emscriptens have too old a Binaryen for more.
        cargo.env("EMCC_CFLAGS", "-O1");
        let common =
            "-C panic=abort -C link-args=-sSIDE_MODULE=2 -Z link-native-libraries=no -Z default-visibility=hidden";
        if self.tags.contains("nothreads") {
            cargo.args(["--features", "nothreads"]);
            return common.into();
        }
        format!("{common} -C link-args=-pthread -C target-feature=+atomics,+bulk-memory")
    }
}
