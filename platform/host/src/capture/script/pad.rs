//! What an entry of a script does with a pad.

use crate::capture::whole;
use rushlight_api::{Input, PadButton, PadKind, PadState, Stick};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error as _, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::fmt;

const EXAMPLE: &str = r#"a pad such as {"left_stick": [0, -1], "buttons": ["south"]}, or a list of them"#;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a pad such as {\"left_stick\": [0, -1], \"buttons\": [\"south\"]}")]
pub(crate) struct PadUse {
    #[serde(default, deserialize_with = "whole::optional")]
    number: Option<usize>,
    kind: Option<KindName>,
    connected: Option<bool>,
    #[serde(default)]
    buttons: Vec<PadButtonName>,
    left_stick: Option<[f32; 2]>,
    right_stick: Option<[f32; 2]>,
    left_trigger: Option<f32>,
    right_trigger: Option<f32>,
}

impl PadUse {
    pub(crate) fn number(&self) -> usize {
        self.number.unwrap_or(0)
    }

    pub(crate) fn kind(&self) -> Option<PadKind> {
        self.kind.as_ref().map(|kind| kind.0)
    }

    pub(crate) fn unplugs(&self) -> bool {
        self.connected == Some(false)
    }

    /// Moves what it names, and leaves the rest to other entries.
    pub(crate) fn apply(&self, state: &mut PadState) {
        self.sticks().for_each(|(stick, position)| state.set_position(stick, position.into()));
        self.triggers().for_each(|(trigger, pull)| state.set_button(trigger, pull));
        self.buttons.iter().for_each(|button| state.set(button.0, true));
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let is_used = self.sticks().count() + self.triggers().count() + self.buttons.len() > 0;
        if self.number() >= Input::MAX_PADS {
            Err(format!("there is no pad {}; use 0 to {}", self.number(), Input::MAX_PADS - 1))
        } else if let Some((_, at)) = self.sticks().find(|(_, at)| at.iter().any(|part| part.abs() > 1.0)) {
            Err(format!("a stick's axes go from -1 to 1, so it cannot be at {at:?}"))
        } else if let Some((_, pull)) = self.triggers().find(|(_, pull)| !(0.0..=1.0).contains(pull)) {
            Err(format!("a trigger goes from 0 to 1, so it cannot be at {pull}"))
        } else if self.unplugs() && is_used {
            Err("a pad that is unplugged can do nothing; use another entry for its buttons and sticks".into())
        } else {
            Ok(())
        }
    }

    fn sticks(&self) -> impl Iterator<Item = (Stick, [f32; 2])> {
        let sticks = [(Stick::Left, self.left_stick), (Stick::Right, self.right_stick)];
        sticks.into_iter().filter_map(|(stick, position)| Some((stick, position?)))
    }

    fn triggers(&self) -> impl Iterator<Item = (PadButton, f32)> {
        let triggers = [(PadButton::LeftTrigger, self.left_trigger), (PadButton::RightTrigger, self.right_trigger)];
        triggers.into_iter().filter_map(|(trigger, pull)| Some((trigger, pull?)))
    }
}

#[derive(Debug)]
struct PadButtonName(PadButton);

impl<'de> Deserialize<'de> for PadButtonName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        one_of("pad button", PadButton::ALL, PadButton::name, deserializer).map(Self)
    }
}

#[derive(Debug)]
struct KindName(PadKind);

impl<'de> Deserialize<'de> for KindName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        one_of("kind of pad", PadKind::ALL, PadKind::name, deserializer).map(Self)
    }
}

/// Reads a name by its letters alone, so that `DPadUp` is `dpad_up`.
pub(super) fn one_of<'de, D: Deserializer<'de>, T: Copy>(
    what: &str,
    all: &[T],
    name: fn(T) -> &'static str,
    deserializer: D,
) -> Result<T, D::Error> {
    let letters = |name: &str| name.replace(['_', '-', ' '], "").to_ascii_lowercase();
    let written = String::deserialize(deserializer)?;
    all.iter().copied().find(|&one| letters(name(one)) == letters(&written)).ok_or_else(|| {
        let names: Vec<_> = all.iter().copied().map(name).collect();
        D::Error::custom(format!("unknown {what} {written:?}, expected one of {}", names.join(", ")))
    })
}

/// An untagged enum would do, but it would hide which field of a pad is wrong.
pub(super) fn one_or_more<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<PadUse>, D::Error> {
    struct OneOrMore;

    impl<'de> Visitor<'de> for OneOrMore {
        type Value = Vec<PadUse>;

        fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
            out.write_str(EXAMPLE)
        }

        fn visit_unit<E>(self) -> Result<Self::Value, E> {
            Ok(Vec::new())
        }

        fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
            PadUse::deserialize(MapAccessDeserializer::new(map)).map(|pad| vec![pad])
        }

        fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
            Vec::deserialize(SeqAccessDeserializer::new(list))
        }
    }

    deserializer.deserialize_any(OneOrMore)
}
