//! Plays a Web export in headless Chromium, served on the loopback address.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use regex::Regex;
use tiny_http::{Header, Response, Server};

use crate::process::Outcome;

const FLAGS: [&str; 10] = [
    "--headless",
    "--no-first-run",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-hang-monitor",
    "--autoplay-policy=no-user-gesture-required",
];
/// A page needs these to have threads.
const ISOLATION: [&str; 2] = ["Cross-Origin-Opener-Policy: same-origin", "Cross-Origin-Embedder-Policy: require-corp"];

/// `game` is the exported page.
pub fn play(game: &Path, arguments: &[&str], limit: Duration) -> Result<Outcome> {
    let exported = fs::read_to_string(game)?;
    let config = Regex::new(r"GODOT_CONFIG = (.*);")?.captures(&exported).context("the page has no configuration")?;
    // With --headless, the engine takes its display for the Web's and reads past the end of it.
    let arguments = [&["--disable-render-loop"], arguments].concat();
    let page =
        include_str!("page.html").replace("$CONFIG", &config[1]).replace("$ARGUMENTS", &format!("{arguments:?}"));
    fs::write(game.with_file_name("test.html"), page)?;

    let (server, profile) = (Server::http("127.0.0.1:0").map_err(|error| anyhow!(error))?, tempfile::tempdir()?);
    let mut chromium = Command::new(which::which(std::env::var_os("CHROMIUM").unwrap_or_else(|| "chromium".into()))?);
    chromium
        .args(FLAGS)
        .args(is_root().then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", profile.path().display()));
    // Without a port to be driven by, it would quit once the page has loaded.
    chromium.arg("--remote-debugging-port=0").arg(format!("http://{}/test.html", server.server_addr()));
    let mut chromium = chromium.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let outcome = serve(&server, game, limit);
    chromium.kill()?;
    chromium.wait()?;
    outcome
}

/// Chromium has no sandbox for root.
fn is_root() -> bool {
    Command::new("id").arg("-u").output().is_ok_and(|output| output.stdout == b"0\n")
}

fn serve(server: &Server, game: &Path, limit: Duration) -> Result<Outcome> {
    let (mut log, start) = (String::new(), Instant::now());
    while let Some(mut request) = server.recv_timeout(limit.saturating_sub(start.elapsed()))? {
        let (name, mut text) = (request.url().rsplit('/').next().unwrap_or_default().to_string(), String::new());
        request.as_reader().read_to_string(&mut text)?;
        match (name.as_str(), File::open(game.with_file_name(&name))) {
            ("exit", _) => return Ok(Outcome { log, failure: Some(text).filter(|text| !text.is_empty()) }),
            ("print", _) => {
                log += &(text + "\n");
                fs::write(game.with_extension("log"), &log)?;
                request.respond(Response::empty(204))?;
            }
            (_, Ok(file)) => {
                let kind = match name.rsplit('.').next() {
                    Some("html") => "text/html",
                    Some("js") => "text/javascript",
                    Some("wasm") => "application/wasm",
                    _ => "application/octet-stream",
                };
                let headers = ISOLATION.into_iter().map(String::from).chain([format!("Content-Type: {kind}")]);
                request.respond(
                    headers
                        .filter_map(|it| it.parse::<Header>().ok())
                        .fold(Response::from_file(file), Response::with_header),
                )?;
            }
            (_, Err(_)) => request.respond(Response::empty(404))?,
        }
    }
    Ok(Outcome { log, failure: Some(format!("it hung, and was stopped after {limit:?}")) })
}
