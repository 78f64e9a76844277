//! Checks on a library that say whether it will load on a player's machine.

use anyhow::{Result, ensure};
use object::{File, Object, ObjectSegment};

/// Those that every Windows 10 has. A name that ends in a dash stands for all that start with it.
const SYSTEM_DLLS: [&str; 8] = [
    "kernel32.dll",
    "ntdll.dll",
    "msvcrt.dll",
    "advapi32.dll",
    "userenv.dll",
    "ws2_32.dll",
    "bcryptprimitives.dll",
    "api-ms-win-core-",
];
/// Google Play asks for it.
const ANDROID_PAGE: u64 = 16 << 10;

/// `target` is Rust's, and may end in the oldest glibc to run on.
pub fn check(library: &[u8], target: &str) -> Result<()> {
    if target.contains("windows") {
        for import in File::parse(library)?.imports()? {
            let name = String::from_utf8_lossy(import?.library()).to_lowercase();
            ensure!(SYSTEM_DLLS.iter().any(|known| name.starts_with(known)), "it needs {name}, which Windows may lack");
        }
    } else if target.contains("android") {
        let least = File::parse(library)?.segments().map(|segment| segment.align()).min().unwrap_or_default();
        ensure!(least >= ANDROID_PAGE, "its pages are {least} bytes, and Android needs {ANDROID_PAGE}");
    } else if let Some((_, oldest)) = target.split_once("gnu.") {
        let needed = newest_glibc(library)?;
        ensure!(needed <= numbers(oldest), "it needs glibc {needed:?}, which is newer than {oldest}");
    }
    Ok(())
}

fn numbers(version: &str) -> Vec<u32> {
    version.split('.').map_while(|part| part.parse().ok()).collect()
}

fn newest_glibc(library: &[u8]) -> Result<Vec<u32>> {
    let names =
        File::parse(library)?.section_by_name(".dynstr").map(|it| object::ObjectSection::data(&it)).transpose()?;
    let names = String::from_utf8_lossy(names.unwrap_or_default());
    Ok(names.split('\0').filter_map(|name| name.strip_prefix("GLIBC_")).map(numbers).max().unwrap_or_default())
}

#[cfg(all(test, target_os = "linux", target_arch = "x86_64"))]
mod tests {
    use super::*;

    #[test]
    fn a_new_glibc_and_small_pages_are_refused() {
        let own = std::fs::read(std::env::current_exe().unwrap()).unwrap();
        let refusal = |target| check(&own, target).unwrap_err().to_string();
        assert!(refusal("x86_64-unknown-linux-gnu.2.3").contains("newer than 2.3"));
        assert!(refusal("x86_64-linux-android").contains("4096 bytes"));
        assert!(check(&own, "x86_64-unknown-linux-gnu.9.0").is_ok());
    }
}
