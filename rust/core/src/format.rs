//! The envelope of the binary formats.
//!
//! A file is a letter for its kind, a version byte, a payload, and the CRC-32 of all three.

use crc::{CRC_32_ISO_HDLC, Crc, Table};
use serde::Serialize;
use serde::de::DeserializeOwned;

static CRC: Crc<u32, Table<16>> = Crc::<u32, Table<16>>::new(&CRC_32_ISO_HDLC);
/// How far a payload may nest, so that a forged one cannot use up the stack.
const DEEPEST: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Kind {
    Body2D = b'2',
    Body3D = b'3',
    Action = b'A',
    Recording = b'R',
    ReachMap = b'M',
}

impl Kind {
    const ALL: [Self; 5] = [Self::Body2D, Self::Body3D, Self::Action, Self::Recording, Self::ReachMap];

    pub fn name(self) -> &'static str {
        match self {
            Self::Body2D => "a CoyoteBody2D state",
            Self::Body3D => "a CoyoteBody3D state",
            Self::Action => "a CoyoteAction state",
            Self::Recording => "a recording",
            Self::ReachMap => "a reach map",
        }
    }

    /// The version that is written. Raise it when an older reader would misread what is new.
    pub fn version(self) -> u8 {
        match self {
            Self::Body2D | Self::Body3D => 2,
            Self::Action => 2,
            Self::Recording => 2,
            Self::ReachMap => 1,
        }
    }

    pub fn size_limit(self) -> usize {
        if matches!(self, Self::Recording | Self::ReachMap) { 48 << 20 } else { 64 << 10 }
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    #[error("the data is {size} bytes, over the limit of {limit}")]
    TooLarge { size: usize, limit: usize },
    #[error("the data is not {}", .0.name())]
    Unknown(Kind),
    #[error("the data is {}, not {}", .found.name(), .wanted.name())]
    OtherKind { found: Kind, wanted: Kind },
    #[error("the data has format version {found}, and this Coyote reads up to version {newest}")]
    Version { found: u64, newest: u8 },
    #[error("the data is cut short or damaged ({0})")]
    Damaged(String),
}

impl FormatError {
    pub fn impossible_value() -> Self {
        Self::Damaged("it holds an impossible value".into())
    }
}

pub fn checksum(bytes: &[u8]) -> u32 {
    CRC.checksum(bytes)
}

pub fn check_size(size: usize, limit: usize) -> Result<(), FormatError> {
    if size > limit { Err(FormatError::TooLarge { size, limit }) } else { Ok(()) }
}

/// Wraps `value` in the newest version of its kind.
pub fn encode(kind: Kind, value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(256);
    bytes.extend([kind as u8, kind.version()]);
    rmp_serde::encode::write(&mut bytes, value).expect("plain data encodes");
    bytes.extend(checksum(&bytes).to_le_bytes());
    bytes
}

/// Reads a `New`, or the `Old` of release 0.1.0 and migrates it.
pub fn decode<New: DeserializeOwned, Old: DeserializeOwned + Into<New>>(
    wanted: Kind,
    bytes: &[u8],
) -> Result<New, FormatError> {
    let damaged = |cause: &str| FormatError::Damaged(cause.into());
    check_size(bytes.len(), wanted.size_limit())?;
    let Some((covered @ [letter, version, payload @ ..], sum)) = bytes.split_last_chunk() else {
        return Err(damaged("it has no header"));
    };
    let found = Kind::ALL.into_iter().find(|kind| *kind as u8 == *letter).ok_or(FormatError::Unknown(wanted))?;
    if found != wanted {
        return Err(FormatError::OtherKind { found, wanted });
    }
    if !(1..=wanted.version()).contains(version) {
        return Err(FormatError::Version { found: (*version).into(), newest: wanted.version() });
    }
    if checksum(covered) != u32::from_le_bytes(*sum) {
        return Err(damaged("its checksum is wrong"));
    }
    let mut rest = payload;
    let value = if *version == 1 && wanted != Kind::ReachMap {
        postcard::take_from_bytes::<Old>(payload).ok().map(|(old, left)| {
            rest = left;
            old.into()
        })
    } else {
        let mut reader = rmp_serde::Deserializer::new(&mut rest);
        reader.set_max_depth(DEEPEST);
        New::deserialize(&mut reader).ok()
    };
    value.filter(|_| rest.is_empty()).ok_or_else(FormatError::impossible_value)
}
