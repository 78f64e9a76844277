//! Whole files, through Godot so that `res://` and `user://` work.

use coyote_core::format::check_size;
use godot::classes::file_access::ModeFlags;
use godot::classes::{DirAccess, FileAccess};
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

/// Writes beside the file and renames, so that a failed write leaves the old file whole.
pub fn write(path: &GString, bytes: &[u8]) -> Result<(), Refusal> {
    let draft = GString::from(&format!("{path}.part"));
    let stored = open(&draft, ModeFlags::WRITE)?.store_buffer(&PackedByteArray::from(bytes));
    let code = if stored { DirAccess::rename_absolute(&draft, path) } else { Error::ERR_FILE_CANT_WRITE };
    if code == Error::OK {
        return Ok(());
    }
    DirAccess::remove_absolute(&draft);
    Err(failure(code))
}
