//! Finding the engine, and fetching it if there is none.

pub mod official;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// The addon runs on 4.4. The sample project and its tests use what 4.6 added.
const OLDEST: (u32, u32) = (4, 6);

pub struct Godot {
    editor: PathBuf,
}

pub fn cache() -> Result<PathBuf> {
    Ok(dirs::cache_dir().context("this system has no cache folder")?.join("coyote"))
}

pub fn is_debian() -> bool {
    cfg!(target_arch = "x86_64") && os_info::get().os_type() == os_info::Type::Debian
}

#[derive(Clone, Copy)]
pub enum Script {
    Editor,
    Template,
    Arm64,
}

/// Runs a script on its folder in the cache. Returns that folder, and what it printed.
pub fn from_debian(script: Script, arguments: &[&str]) -> Result<(PathBuf, String)> {
    let (name, text) = match script {
        Script::Editor => ("debian-godot", include_str!("debian.sh")),
        Script::Template => ("godot-source", include_str!("template.sh")),
        Script::Arm64 => ("debian-godot-arm64", include_str!("arm64.sh")),
    };
    let (folder, mut bash) = (cache()?.join(name), Command::new("bash"));
    bash.args(["-c", &[include_str!("apt.sh"), text].concat(), name]).arg(&folder).args(arguments);
    let output = bash.stderr(Stdio::inherit()).output()?;
    ensure!(
        output.status.success(),
        "cannot make {name} from Debian's packages; name a Godot or a template of your own"
    );
    Ok((folder, String::from_utf8(output.stdout)?.trim().into()))
}

fn check_version(printed: &str, editor: &Path) -> Result<()> {
    let version = printed.lines().find_map(|line| {
        let mut parts = line.split('.').map(str::parse::<u32>);
        Some((parts.next()?.ok()?, parts.next()?.ok()?))
    });
    let (major, minor) = version.with_context(|| format!("{} does not print a Godot version", editor.display()))?;
    ensure!(
        (major, minor) >= OLDEST,
        "{} is Godot {major}.{minor}, and this needs {}.{} or later. Set GODOT4_BIN to a newer one.",
        editor.display(),
        OLDEST.0,
        OLDEST.1
    );
    Ok(())
}

impl Godot {
    pub fn find() -> Result<Self> {
        let given = std::env::var_os("GODOT4_BIN").filter(|path| !path.is_empty());
        let editor = match given {
            Some(path) => which::which(&path).with_context(|| format!("GODOT4_BIN is {}", path.display()))?,
            None => match which::which("godot4").or_else(|_| which::which("godot")) {
                Ok(path) => path,
                Err(_) if is_debian() => from_debian(Script::Editor, &[])?.1.into(),
                Err(_) => official::editor(&cache()?)?,
            },
        };
        let printed = Command::new(&editor)
            .arg("--version")
            .output()
            .with_context(|| format!("cannot start {}", editor.display()))?;
        check_version(&String::from_utf8_lossy(&printed.stdout), &editor)?;
        Ok(Self { editor })
    }

    pub fn in_project(&self, project: &Path) -> Command {
        let mut command = Command::new(&self.editor);
        command.env("GODOT_SILENCE_ROOT_WARNING", "1").arg("--path").arg(project);
        command
    }

    /// The export template for "release" or "debug" games on this system.
    pub fn template(&self, build: &str) -> Result<PathBuf> {
        if let Some(path) = std::env::var_os(format!("GODOT4_TEMPLATE_{}", build.to_uppercase())) {
            return Ok(path.into());
        }
        let beside = PathBuf::from(format!("{}-template-{build}", self.editor.display()));
        if beside.exists() { Ok(beside) } else { official::template(&cache()?, build) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_old_godot_is_named_with_the_version_needed() {
        let message = check_version("3.5.3.stable.official\n", Path::new("old")).unwrap_err().to_string();
        assert!(message.contains("old is Godot 3.5") && message.contains("4.6 or later"), "{message}");
        assert!(check_version("4.10.stable\n", Path::new("new")).is_ok());
        assert!(check_version("usage: ls", Path::new("ls")).is_err());
    }
}
