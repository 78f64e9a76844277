//! Whole files, through Godot so that `res://` and `user://` work.

use std::sync::atomic::{AtomicU32, Ordering};

use coyote_core::format::check_size;
use godot::classes::file_access::ModeFlags;
use godot::classes::{DirAccess, FileAccess, Os};
use godot::global::{Error, error_string};
use godot::prelude::*;

use crate::refusal::Refusal;

fn failure(code: Error) -> Refusal {
    Refusal { code, cause: error_string(code.ord().into()).to_string().to_lowercase() }
}

fn open(path: &GString, mode: ModeFlags) -> Result<Gd<FileAccess>, Refusal> {
    FileAccess::open(path, mode).ok_or_else(|| failure(FileAccess::get_open_error()))
}

pub fn read(path: &GString, size_limit: usize) -> Result<PackedByteArray, Refusal> {
    let mut file = open(path, ModeFlags::READ)?;
    let size = file.get_length();
    check_size(usize::try_from(size).unwrap_or(usize::MAX), size_limit)?;
    Ok(file.get_buffer(size as i64))
}

pub fn rename(from: &GString, to: &GString) -> Result<(), Refusal> {
    succeed(DirAccess::rename_absolute(from, to))
}

fn succeed(code: Error) -> Result<(), Refusal> {
    if code == Error::OK { Ok(()) } else { Err(failure(code)) }
}

/// Writes beside the file and renames, so that a failed write leaves the old file whole.
pub fn write(path: &GString, bytes: &[u8]) -> Result<(), Refusal> {
    static DRAFTS: AtomicU32 = AtomicU32::new(0);
    let folder = path.get_base_dir();
    if path.get_file().is_empty() {
        return Err(failure(Error::ERR_FILE_BAD_PATH));
    }
    if !folder.is_empty() && !DirAccess::dir_exists_absolute(&folder) {
        succeed(DirAccess::make_dir_recursive_absolute(&folder))?;
    }
    // Another game or thread may be writing the same file.
    let (process, count) = (Os::singleton().get_process_id(), DRAFTS.fetch_add(1, Ordering::Relaxed));
    let draft = GString::from(&format!("{path}.{process}-{count}.part"));
    open(&draft, ModeFlags::WRITE)?.store_buffer(&PackedByteArray::from(bytes));
    // Godot buffers a write, and ignores an error as it closes the file.
    let is_whole = read(&draft, bytes.len()).is_ok_and(|written| written.as_slice() == bytes);
    let result = if is_whole { rename(&draft, path) } else { Err(failure(Error::ERR_FILE_CANT_WRITE)) };
    result.inspect_err(|_| _ = DirAccess::remove_absolute(&draft))
}
