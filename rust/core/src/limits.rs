//! The values that settings take, and their units.

/// The space that a body lives in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    Two,
    Three,
}

impl Dimension {
    /// The length that plays the part of one pixel.
    pub const fn pixel(self) -> f32 {
        match self {
            Self::Two => 1.0,
            Self::Three => 1.0 / 64.0,
        }
    }

    pub const fn unit(self) -> &'static str {
        match self {
            Self::Two => "px",
            Self::Three => "m",
        }
    }

    /// A length as a label shows it.
    pub fn label(self, length: f64) -> String {
        let decimals = if self == Self::Two { 0 } else { 2 };
        format!("{length:.decimals$} {}", self.unit())
    }
}

/// The values that a setting takes, and the slider that edits it.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub min: f64,
    pub max: f64,
    /// Where the slider ends; in pixels if the unit holds a length.
    slider: f64,
    /// `L` stands for the unit of length.
    unit: &'static str,
}

const fn limits(min: f64, max: f64, slider: f64, unit: &'static str) -> Limits {
    Limits { min, max, slider, unit }
}

impl Limits {
    pub const WINDOW: Self = limits(0.0, 10.0, 0.5, "s");
    pub const DURATION: Self = limits(0.0, 3600.0, 2.0, "s");
    pub const STEP: Self = limits(0.0, 1.0, 0.0, "s");
    pub const AXIS: Self = limits(-1.0, 1.0, 0.0, "");
    pub const TURN: Self = limits(0.0, 1e6, 1440.0, "°/s");
    pub const RESPONSE: Self = limits(0.0, 1000.0, 1.0, "s");
    pub const RISE_TIME: Self = limits(0.01, 100.0, 1.5, "s");
    pub const NUDGE: Self = limits(0.0, 1000.0, 32.0, "L");
    pub const HOP: Self = limits(0.0, 1e5, 512.0, "L");
    pub const HEIGHT: Self = limits(0.01, 1e5, 512.0, "L");
    pub const SPEED: Self = limits(0.0, 1e6, 1920.0, "L/s");
    pub const DRAG: Self = limits(0.01, 1e8, 6400.0, "L/s²");
    pub const FORCE: Self = limits(0.0, 1e9, 64000.0, "kg·L/s²");
    pub const FACTOR: Self = limits(0.01, 100.0, 4.0, "×");
    pub const SHARE: Self = limits(0.0, 100.0, 4.0, "×");
    pub const PULL: Self = limits(-100.0, 100.0, 4.0, "×");
    pub const ART: Self = limits(0.001, 1000.0, 8.0, "×");
    pub const PART: Self = limits(0.01, 1.0, 1.0, "×");
    pub const RATE: Self = limits(0.01, 1000.0, 20.0, "/s");
    pub const COUNT: Self = limits(0.0, 1e6, 5.0, "");
    pub const SWITCH: Self = limits(0.0, 1.0, 0.0, "");
    pub const MASK: Self = limits(0.0, u32::MAX as f64, 0.0, "");

    /// The index of one of `count` choices.
    pub const fn choice(count: usize) -> Self {
        limits(0.0, (count - 1) as f64, 0.0, "")
    }

    pub fn holds_a_length(&self) -> bool {
        self.unit.contains('L')
    }

    /// Refuses a value outside the limits, naming the property.
    pub fn check(&self, name: &str, value: f64) -> Result<(), String> {
        if (self.min..=self.max).contains(&value) {
            return Ok(());
        }
        Err(format!("{name} must be between {} and {}, not {value:?}.", self.min, self.max))
    }

    /// A hint that names no unit of length.
    pub fn hint_for_either_dimension(&self) -> String {
        let hint = self.hint(Dimension::Two);
        hint.split(",suffix:").next().filter(|_| self.holds_a_length()).unwrap_or(&hint).into()
    }

    /// Godot's range hint. The slider is a suggestion, so larger values can be typed.
    pub fn hint(&self, dimension: Dimension) -> String {
        if self.slider == 0.0 {
            return String::new();
        }
        if self.unit.is_empty() {
            return format!("{},{},1,or_greater", self.min, self.slider);
        }
        let (scale, step) = if self.holds_a_length() { (dimension.pixel(), 0.01) } else { (1.0, 0.001) };
        let unit = self.unit.replace('L', dimension.unit());
        let less = if self.min < 0.0 { "or_less," } else { "" };
        format!("{},{},{step},{less}or_greater,suffix:{unit}", self.min.max(0.0), self.slider * f64::from(scale))
    }
}

/// A setting's type, as a number to hold against its limits.
pub trait Setting: Copy {
    fn number(self) -> f64;
    fn from_number(number: f64) -> Self;
}

impl Setting for f64 {
    fn from_number(number: f64) -> Self {
        number
    }

    fn number(self) -> f64 {
        self
    }
}

impl Setting for i64 {
    fn from_number(number: f64) -> Self {
        number.round() as Self
    }

    fn number(self) -> f64 {
        self as f64
    }
}

impl Setting for bool {
    fn from_number(number: f64) -> Self {
        number != 0.0
    }

    fn number(self) -> f64 {
        self.into()
    }
}
