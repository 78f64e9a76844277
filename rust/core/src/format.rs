//! The envelope of the binary formats, and number encodings that refuse what a body cannot hold.
//!
//! A file is a letter for its kind, a version byte, a postcard payload, and the CRC-32 of all three.

use crc::{CRC_32_ISO_HDLC, Crc};
use serde::Serialize;
use serde::de::DeserializeOwned;

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
pub const VERSION: u8 = 1;
/// No coordinate or speed is larger, which leaves room to square it.
pub const LARGEST: f32 = 1e9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Kind {
    Body2D = b'2',
    Body3D = b'3',
    Action = b'A',
    Recording = b'R',
}

impl Kind {
    const ALL: [Self; 4] = [Self::Body2D, Self::Body3D, Self::Action, Self::Recording];

    pub fn name(self) -> &'static str {
        match self {
            Self::Body2D => "a CoyoteBody2D state",
            Self::Body3D => "a CoyoteBody3D state",
            Self::Action => "a CoyoteAction state",
            Self::Recording => "a recording",
        }
    }

    pub fn size_limit(self) -> usize {
        if self == Self::Recording { 32 << 20 } else { 1024 }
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
    #[error("the data has format version {0}, and this Coyote reads version {VERSION}")]
    Version(u64),
    #[error("the data is cut short or damaged ({0})")]
    Damaged(String),
}

pub fn checksum(bytes: &[u8]) -> u32 {
    CRC.checksum(bytes)
}

pub fn check_size(size: usize, limit: usize) -> Result<(), FormatError> {
    if size > limit { Err(FormatError::TooLarge { size, limit }) } else { Ok(()) }
}

pub fn encode(kind: Kind, value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(256);
    bytes.extend([kind as u8, VERSION]);
    let mut bytes = postcard::to_extend(value, bytes).expect("plain data encodes");
    bytes.extend(checksum(&bytes).to_le_bytes());
    bytes
}

pub fn decode<T: DeserializeOwned>(wanted: Kind, bytes: &[u8]) -> Result<T, FormatError> {
    let damaged = |cause: &str| FormatError::Damaged(cause.into());
    check_size(bytes.len(), wanted.size_limit())?;
    let Some((covered @ [letter, version, payload @ ..], sum)) = bytes.split_last_chunk() else {
        return Err(damaged("it has no header"));
    };
    let found = Kind::ALL.into_iter().find(|kind| *kind as u8 == *letter).ok_or(FormatError::Unknown(wanted))?;
    if found != wanted {
        return Err(FormatError::OtherKind { found, wanted });
    }
    if *version != VERSION {
        return Err(FormatError::Version((*version).into()));
    }
    if checksum(covered) != u32::from_le_bytes(*sum) {
        return Err(damaged("its checksum is wrong"));
    }
    match postcard::take_from_bytes(payload) {
        Ok((value, [])) => Ok(value),
        _ => Err(damaged("it holds an impossible value")),
    }
}

/// A finite number.
pub mod scalar {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(value: &f32, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f32(*value)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
        let value = f32::deserialize(deserializer)?;
        if value.is_finite() { Ok(value) } else { Err(D::Error::custom("not finite")) }
    }
}

/// A vector within [`LARGEST`]. Most components are 0 or ±1, and those take one byte.
pub mod vector {
    use glam::Vec3;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    #[derive(Serialize, Deserialize)]
    enum Component {
        Zero,
        One,
        MinusOne,
        Other(f32),
    }

    pub fn is_sane(value: Vec3) -> bool {
        value.abs().cmple(Vec3::splat(super::LARGEST)).all()
    }

    pub fn serialize<S: Serializer>(value: &Vec3, serializer: S) -> Result<S::Ok, S::Error> {
        let pack = |number| match number {
            0.0 => Component::Zero,
            1.0 => Component::One,
            -1.0 => Component::MinusOne,
            other => Component::Other(other),
        };
        value.to_array().map(pack).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec3, D::Error> {
        let unpack = |component| match component {
            Component::Zero => 0.0,
            Component::One => 1.0,
            Component::MinusOne => -1.0,
            Component::Other(other) => other,
        };
        let value = Vec3::from_array(<[Component; 3]>::deserialize(deserializer)?.map(unpack));
        if is_sane(value) { Ok(value) } else { Err(D::Error::custom("out of range")) }
    }
}

/// A vector of length 1, or zero for "none".
pub mod direction {
    use glam::Vec3;
    use serde::{Deserializer, de::Error};

    pub use super::vector::serialize;

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec3, D::Error> {
        let value = super::vector::deserialize(deserializer)?;
        let is_direction = value == Vec3::ZERO || (value.length() - 1.0).abs() < 0.01;
        if is_direction { Ok(value) } else { Err(D::Error::custom("not a direction")) }
    }
}
