//! Colours, and the numbers and strings that scripts write them as.

use crate::{Result, ensure, invalid};

/// `0xAARRGGBB`, with straight alpha.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Color(pub u32);

const ALPHA: u32 = 0xFF00_0000;

impl Color {
    /// No colour at all: an empty voxel or a clear pixel.
    pub const CLEAR: Self = Self(0);
    /// Opaque black.
    pub const BLACK: Self = Self(ALPHA);
    /// Opaque white, the tint that changes nothing.
    pub const WHITE: Self = Self(u32::MAX);

    /// From red, green, blue and alpha.
    pub const fn from_rgba([r, g, b, a]: [u8; 4]) -> Self {
        Self(u32::from_be_bytes([a, r, g, b]))
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn rgb(rgb: u32) -> Self {
        Self(rgb | ALPHA)
    }

    /// Red, green, blue and alpha.
    pub const fn rgba(self) -> [u8; 4] {
        let [a, r, g, b] = self.0.to_be_bytes();
        [r, g, b, a]
    }

    /// 0 is clear and 255 is opaque.
    pub const fn alpha(self) -> u8 {
        (self.0 >> 24) as u8
    }

    /// Each channel multiplied by the other's, as fractions of 255.
    #[must_use]
    pub fn times(self, other: Self) -> Self {
        let (a, b) = (self.rgba(), other.rgba());
        Self::from_rgba(std::array::from_fn(|i| ((u32::from(a[i]) * u32::from(b[i]) + 127) / 255) as u8))
    }

    /// The greater of each channel.
    #[must_use]
    pub fn brighter(self, other: Self) -> Self {
        Self::from_rgba(std::array::from_fn(|channel| self.rgba()[channel].max(other.rgba()[channel])))
    }

    /// From this colour to `other`, as `amount` goes from 0 to 255.
    #[must_use]
    pub fn mix(self, other: Self, amount: u8) -> Self {
        let share =
            |color: Self, channel: usize, amount: u8| u32::from(color.rgba()[channel]) * u32::from(amount);
        Self::from_rgba(std::array::from_fn(|i| {
            ((share(self, i, 255 - amount) + share(other, i, amount) + 127) / 255) as u8
        }))
    }

    /// The same colour with another alpha.
    #[must_use]
    pub const fn with_alpha(self, alpha: u8) -> Self {
        Self(self.0 & !ALPHA | (alpha as u32) << 24)
    }

    /// From a script's number, whose top byte is transparency so that a plain `0xRRGGBB` is opaque.
    /// Bit operators give the same 32 bits as a negative number.
    #[inline]
    pub fn from_number(number: f64) -> Result<Self> {
        let bits = number as i64;
        ensure!(
            bits as f64 == number && (i64::from(i32::MIN)..=i64::from(u32::MAX)).contains(&bits),
            "{number} is not a colour; write 0xRRGGBB, or make one with se.rgb(r, g, b, a)"
        );
        Ok(Self(bits as u32 ^ ALPHA))
    }

    /// The number that scripts see.
    pub const fn number(self) -> u32 {
        self.0 ^ ALPHA
    }

    /// From `#rrggbb` or `#rrggbbaa`.
    pub fn parse(text: &str) -> Result<Self> {
        let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()));
        match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
            Some((6, Ok(rgb))) => Ok(Self::rgb(rgb)),
            Some((8, Ok(rgba))) => Ok(Self(rgba.rotate_right(8))),
            _ => Err(invalid!("\"{text}\" is not a colour; write \"#rrggbb\" or \"#rrggbbaa\"")),
        }
    }
}

/// As `#rrggbb`, or `#rrggbbaa` if it is not opaque.
impl std::fmt::Display for Color {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.alpha() {
            255 => write!(f, "#{:06x}", self.0 & !ALPHA),
            _ => write!(f, "#{:08x}", self.0.rotate_left(8)),
        }
    }
}
