//! The scenarios on another platform: in Chromium, under Wine or under qemu.

mod browser;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::Result;

use crate::export::{self, Preset};
use crate::godot::{self, Godot, Script, official};
use crate::package::library::{self, Role};
use crate::package::{self, Files};
use crate::process::{self, Outcome};
use crate::tally::Tally;
use crate::workspace::{self, Workspace};

/// These start other programs, or need ENet, which a template that is built here lacks.
const LEFT_OUT: &str = "^(sample_online|files.a_full_disk|files.two_running_games|sample_canyon.the_menu_leads)";
const LIMIT: Duration = Duration::from_secs(4 * 3600);

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Platform {
    Web,
    /// The Web with Thread Support on.
    WebThreads,
    Windows,
    LinuxArm64,
}

#[derive(clap::Args)]
#[group(id = "abroad")]
pub struct Options {
    /// Builds that platform's game library, and runs the scenarios on it here.
    #[arg(long)]
    pub platform: Option<Platform>,
    /// Its release template. Without this one is fetched, or on Debian built, into the cache.
    #[arg(long, requires = "platform")]
    template: Option<PathBuf>,
    /// The suites to run: flat is 2D, and the other two are 3D. A template that is built here has no jolt.
    #[arg(long, requires = "platform", value_delimiter = ',', default_value = "flat,godot_physics")]
    suites: Vec<String>,
    /// The most setups, such as tick rates and shapes, to run each scenario with. All of them take hours.
    #[arg(long, requires = "platform", default_value_t = 2)]
    setups: u32,
}

struct Recipe {
    target: &'static str,
    tags: &'static str,
    exporter: &'static str,
    options: &'static str,
    output: &'static str,
    official_template: &'static str,
}

impl Platform {
    fn recipe(self) -> Recipe {
        let web = |tags, options, official_template| Recipe {
            target: "wasm32-unknown-emscripten",
            tags,
            exporter: "Web",
            options,
            output: "index.html",
            official_template,
        };
        match self {
            Self::Web => {
                web("web.nothreads.wasm32", "variant/extensions_support=true", "web_dlink_nothreads_release.zip")
            }
            Self::WebThreads => web(
                "web.threads.wasm32",
                "variant/extensions_support=true\nvariant/thread_support=true",
                "web_dlink_release.zip",
            ),
            Self::Windows => Recipe {
                target: "x86_64-pc-windows-gnu",
                tags: "windows.x86_64",
                exporter: "Windows Desktop",
                options: "application/modify_resources=false",
                output: "game.exe",
                official_template: "windows_release_x86_64.exe",
            },
            Self::LinuxArm64 => Recipe {
                target: "aarch64-unknown-linux-gnu",
                tags: "linux.arm64",
                exporter: "Linux",
                options: "binary_format/architecture=\"arm64\"",
                output: "game",
                official_template: "linux_release.arm64",
            },
        }
    }

    /// From Debian's packages or source.
    fn own_template(self) -> Result<PathBuf> {
        let build = |options: &str, file: &str| {
            Ok(godot::from_debian(Script::Template, &options.split(' ').collect::<Vec<_>>())?.0.join("bin").join(file))
        };
        match self {
            Self::Web => build(
                "platform=web dlink_enabled=yes threads=no",
                "godot.web.template_release.wasm32.nothreads.dlink.zip",
            ),
            Self::WebThreads => {
                build("platform=web dlink_enabled=yes threads=yes", "godot.web.template_release.wasm32.dlink.zip")
            }
            Self::Windows => build(
                "platform=windows use_mingw=yes vulkan=no opengl3=no d3d12=no sdl=no accesskit=no",
                "godot.windows.template_release.x86_64.exe",
            ),
            Self::LinuxArm64 => Ok(arm64_root()?.join("usr/bin/godot-template-release")),
        }
    }

    fn play(self, game: &Path, arguments: &[&str]) -> Result<Outcome> {
        let mut command = match self {
            Self::Web | Self::WebThreads => return browser::play(game, arguments, LIMIT),
            Self::Windows => wine(game)?,
            Self::LinuxArm64 => {
                let root = if godot::is_debian() { arm64_root()? } else { "/usr/aarch64-linux-gnu".into() };
                let mut qemu = Command::new("qemu-aarch64-static");
                qemu.arg("-L").arg(root).env("GODOT_SILENCE_ROOT_WARNING", "1");
                qemu
            }
        };
        process::capture(command.arg(game).arg("--headless").args(arguments), LIMIT)
    }
}

fn arm64_root() -> Result<PathBuf> {
    Ok(godot::from_debian(Script::Arm64, &[])?.0)
}

/// Wine 8 lacks the DLL that Rust takes random numbers from, so one is put beside the game.
fn wine(game: &Path) -> Result<Command> {
    let (source, mut gcc) = (game.with_file_name("random.c"), Command::new("x86_64-w64-mingw32-gcc"));
    fs::write(&source, include_str!("random.c"))?;
    process::run(gcc.arg("-shared").arg(source).arg("-o").arg(game.with_file_name("bcryptprimitives.dll")))?;
    let mut wine = Command::new("wine");
    wine.env("WINEPREFIX", godot::cache()?.join("wine")).env("WINEDEBUG", "-all");
    Ok(wine)
}

/// `arguments` are the length of a soak and the filter.
pub fn run(
    tally: &mut Tally,
    options: &Options,
    workspace: &Workspace,
    godot: &Godot,
    arguments: [&str; 2],
) -> Result<()> {
    let Some(platform) = options.platform else { return Ok(()) };
    let recipe = platform.recipe();
    let template = match &options.template {
        Some(template) => fs::canonicalize(template)?,
        None if godot::is_debian() => platform.own_template()?,
        None => official::named_template(&godot::cache()?, recipe.official_template)?,
    };
    let mut variants = library::Platform::of(Some(recipe.target))?.variants();
    let abroad = variants.find(|variant| variant.tags == recipe.tags).expect("a recipe names a platform");
    // The editor that exports has to know the classes too.
    let host = library::Platform::of(None)?;
    let libraries = Files::from([
        (abroad.file(Role::Game), abroad.build(workspace, Role::Game, Some(recipe.target), false)?),
        (host.file(Role::Editor), host.build(workspace, Role::Development, None, false)?),
    ]);
    let folder = workspace.target().join("abroad").join(recipe.tags);
    let project = folder.join("project");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    export::copy_folder(&workspace.project(), &project)?;
    package::unpack(&package::with_manifest(workspace, libraries)?, &project)?;
    export::run_scenarios_at_start(&project)?;
    workspace::import(godot, &project)?;
    let left_out = if platform == Platform::Web { &format!("{LEFT_OUT}|^threads") } else { LEFT_OUT };
    for suite in &options.suites {
        println!("Running the {suite} scenarios on {}", recipe.tags);
        let game = folder.join(suite).join(recipe.output);
        let preset = Preset {
            platform: recipe.exporter,
            options: recipe.options.into(),
            template: template.clone(),
            build: "release",
            features: suite,
        };
        process::clean_log(&mut preset.command(godot, &project, &game)?, Duration::from_secs(300))?;
        let outcome = platform.play(
            &game,
            &[
                "--fixed-fps",
                "250",
                "--",
                suite,
                arguments[0],
                arguments[1],
                "--abroad",
                left_out,
                &options.setups.to_string(),
            ],
        )?;
        fs::write(game.with_extension("log"), &outcome.log)?;
        tally.count_scenarios(&format!("{} {suite}", recipe.tags), outcome);
    }
    Ok(())
}
