//! Godot's own releases, checked against their published SHA-512 sums.

use std::env::consts::{ARCH, OS};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use sha2::{Digest, Sha512};

const RELEASES: &str = "https://github.com/godotengine/godot/releases/download";
const VERSION: &str = "4.6.3-stable";

/// This system's name in the release's archives, its editor inside one, and its release template.
fn platform() -> Result<(&'static str, String, &'static str)> {
    let named = |suffix: &str| format!("Godot_v{VERSION}_{suffix}");
    Ok(match (OS, ARCH) {
        ("linux", "x86_64") => ("linux.x86_64", named("linux.x86_64"), "linux_release.x86_64"),
        ("linux", "aarch64") => ("linux.arm64", named("linux.arm64"), "linux_release.arm64"),
        ("windows", "x86_64") => ("win64.exe", named("win64_console.exe"), "windows_release_x86_64.exe"),
        ("macos", _) => ("macos.universal", "Godot.app/Contents/MacOS/Godot".into(), "macos.zip"),
        _ => bail!("no Godot can be fetched for {OS} on {ARCH}; set GODOT4_BIN to one of your own"),
    })
}

pub fn editor(cache: &Path) -> Result<PathBuf> {
    let (name, editor, _) = platform()?;
    Ok(fetch(&format!("{RELEASES}/{VERSION}"), &format!("Godot_v{VERSION}_{name}.zip"), cache)?.join(editor))
}

/// `build` is "release" or "debug".
pub fn template(cache: &Path, build: &str) -> Result<PathBuf> {
    named_template(cache, &platform()?.2.replace("release", build))
}

pub fn named_template(cache: &Path, name: &str) -> Result<PathBuf> {
    let folder = fetch(&format!("{RELEASES}/{VERSION}"), &format!("Godot_v{VERSION}_export_templates.tpz"), cache)?;
    Ok(folder.join("templates").join(name))
}

/// The folder in `cache` that holds the unpacked `archive`. It appears whole or not at all.
fn fetch(release: &str, archive: &str, cache: &Path) -> Result<PathBuf> {
    let folder = cache.join(archive).with_extension("");
    if folder.exists() {
        return Ok(folder);
    }
    let get = |file: &str| {
        let url = format!("{release}/{file}");
        ureq::get(&url).call().map(ureq::http::Response::into_body).with_context(|| format!("cannot download {url}"))
    };
    let sums = get("SHA512-SUMS.txt")?.read_to_string()?;
    let expected = sums.lines().find_map(|line| line.strip_suffix(archive)).map(str::trim);
    let expected = expected.with_context(|| format!("the release lists no checksum for {archive}"))?;

    eprintln!("Fetching {archive} into {}", cache.display());
    let body = get(archive)?;
    let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes}")?;
    let progress = ProgressBar::new(body.content_length().unwrap_or(0)).with_style(style);
    std::fs::create_dir_all(cache)?;
    let (mut file, mut hash) = (tempfile::tempfile_in(cache)?, Sha512::new());
    io::copy(&mut progress.wrap_read(body.into_reader()), &mut file)?;
    progress.finish();
    file.rewind()?;
    io::copy(&mut file, &mut hash)?;
    ensure!(hex::encode(hash.finalize()) == expected, "{archive} does not match its published checksum");

    let draft = tempfile::tempdir_in(cache)?;
    zip::ZipArchive::new(file)?.extract(draft.path())?;
    std::fs::rename(draft.keep(), &folder)?;
    Ok(folder)
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, Write};

    use super::*;

    /// Serves one sum and one archive on the loopback address, and returns its URL.
    fn serve(tampered: bool) -> String {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file("godot", zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(b"engine").unwrap();
        let mut archive = zip.finish().unwrap().into_inner();
        let sums = format!("00  other.zip\n{}  godot.zip\n", hex::encode(Sha512::digest(&archive)));
        archive[0] ^= u8::from(tampered);
        let server = tiny_http::Server::http("127.0.0.1:0").unwrap();
        let url = format!("http://{}", server.server_addr());
        std::thread::spawn(move || {
            for body in [sums.into_bytes(), archive] {
                server.recv().unwrap().respond(tiny_http::Response::from_data(body)).unwrap();
            }
        });
        url
    }

    #[test]
    fn a_release_is_fetched_once() {
        let (cache, url) = (tempfile::tempdir().unwrap(), serve(false));
        for _ in 0..2 {
            let folder = fetch(&url, "godot.zip", cache.path()).unwrap();
            assert_eq!(std::fs::read(folder.join("godot")).unwrap(), b"engine");
        }
    }

    #[test]
    fn a_wrong_checksum_leaves_nothing_in_the_cache() {
        let cache = tempfile::tempdir().unwrap();
        assert!(fetch(&serve(true), "godot.zip", cache.path()).unwrap_err().to_string().contains("checksum"));
        assert_eq!(std::fs::read_dir(cache.path()).unwrap().count(), 0);
    }
}
