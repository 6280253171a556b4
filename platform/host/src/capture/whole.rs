//! Whole numbers in a script, which the program that wrote it may have spelled `60.0`.

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Number;

/// Up to here, no two whole numbers share an `f64`.
const MAX_EXACT: f64 = ((1_u64 << 53) - 1) as f64;

fn convert<T: TryFrom<u64>, E: Error>(number: Number) -> Result<T, E> {
    let with_point = number.as_f64().filter(|value| value.fract() == 0.0 && (0.0..=MAX_EXACT).contains(value));
    let whole = number.as_u64().or(with_point.map(|value| value as u64));
    let whole = whole.ok_or_else(|| E::custom(format!("expected a whole number from 0 up, not {number}")))?;
    T::try_from(whole).map_err(|_| E::custom(format!("{number} is too large")))
}

pub(super) fn one<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    convert(Number::deserialize(deserializer)?)
}

pub(super) fn optional<'de, D: Deserializer<'de>, T: TryFrom<u64>>(deserializer: D) -> Result<Option<T>, D::Error> {
    Option::deserialize(deserializer)?.map(convert).transpose()
}

pub(super) fn list<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u64>, D::Error> {
    Vec::deserialize(deserializer)?.into_iter().map(convert).collect()
}

#[cfg(test)]
mod tests {
    use crate::capture::script::Script;

    #[test]
    fn a_point_is_allowed_and_a_fraction_is_not() {
        let text = r#"{"version": 1.0, "ticks": 6e1, "seed": 18446744073709551615, "shots": [3.0],
            "input": [{"from": 1.0, "to": 2.0}]}"#;
        let script = Script::parse(text.as_bytes()).unwrap();
        assert_eq!((script.ticks, script.seed, script.input[0].range(), script.shots), (60, u64::MAX, 1..=2, vec![3]));
        assert!(Script::parse(br#"{"ticks": 1.5}"#).unwrap_err().contains("whole number from 0 up, not 1.5"));
    }
}
