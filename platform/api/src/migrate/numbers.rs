//! Converts a saved number to the type that now asks for it.

use super::error::{Cause, Error};
use super::reader::{Reader, Source};
use super::value::{Value, magnitude};

impl Value<'_> {
    /// The nearest `f64`, if it is a number.
    pub(super) fn float(&self) -> Option<f64> {
        match *self {
            Self::Integer(negative, halves) => Some(magnitude(halves) as f64 * if negative { -1.0 } else { 1.0 }),
            Self::F32(bits) => Some(f32::from_bits(bits).into()),
            Self::F64(bits) => Some(f64::from_bits(bits)),
            _ => None,
        }
    }

    /// Whether it is negative, and its magnitude, if it is a whole number.
    pub(super) fn whole(&self) -> Option<(bool, u128)> {
        if let Self::Integer(negative, halves) = *self {
            return Some((negative, magnitude(halves)));
        }
        let float = self.float().filter(|float| float.fract() == 0.0 && float.abs() < u128::MAX as f64)?;
        Some((float < 0.0, float.abs() as u128))
    }
}

fn beyond(value: &Value, now: &'static str) -> Error {
    Cause::Range { number: format!("{value} ({})", value.kind()), now }.into()
}

macro_rules! integers {
    ($($type:ident)+) => {$(
        pub(super) fn $type(&mut self) -> Result<$type, Error> {
            // The bits are in two's complement, and within the type's range.
            self.integer(stringify!($type), ($type::MIN as i128).unsigned_abs(), $type::MAX as u128).map(|bits| bits as _)
        }
    )+};
}

impl Reader<'_> {
    integers!(u8 u16 u32 u64 u128 i8 i16 i32 i64 i128);

    fn integer(&mut self, now: &'static str, below_zero: u128, above_zero: u128) -> Result<u128, Error> {
        let fit = |value: &Value| match value.whole() {
            Some((false, magnitude)) if magnitude <= above_zero => Some(magnitude),
            Some((true, magnitude)) if magnitude <= below_zero => Some(magnitude.wrapping_neg()),
            _ => None,
        };
        match self.single() {
            Source::Value(value @ (Value::Integer(..) | Value::F32(_) | Value::F64(_))) => {
                fit(value).ok_or_else(|| beyond(value, now))
            }
            Source::Byte(byte) if u128::from(byte) <= above_zero => Ok(byte.into()),
            Source::Zero => Ok(0),
            _ => Err(self.mismatch(now)),
        }
    }

    pub(super) fn f32(&mut self) -> Result<f32, Error> {
        // Going through `f64` would change some NaNs.
        if let Source::Value(Value::F32(bits)) = self.single() {
            return Ok(f32::from_bits(*bits));
        }
        let wide = self.float("f32")?;
        match self.source {
            Source::Value(value) if wide.is_finite() && (wide as f32).is_infinite() => Err(beyond(value, "f32")),
            _ => Ok(wide as f32),
        }
    }

    pub(super) fn f64(&mut self) -> Result<f64, Error> {
        self.float("f64")
    }

    fn float(&mut self, now: &str) -> Result<f64, Error> {
        match self.single() {
            Source::Value(value) => value.float().ok_or_else(|| self.mismatch(now)),
            Source::Byte(byte) => Ok(byte.into()),
            Source::Zero => Ok(0.0),
            Source::Name(_) => Err(self.mismatch(now)),
        }
    }
}
