mod attributes;
mod properties;
mod shapes;

use super::{restore, save};
use serde::{Serialize, de::DeserializeOwned};

/// Declares types that can be part of a state.
macro_rules! types {
    ($($item:item)+) => {
        $(#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)] $item)+
    };
}
use types;

fn bytes(value: &impl Serialize) -> Vec<u8> {
    let mut writer = super::Writer::default();
    value.serialize(&mut writer).unwrap();
    writer.finish()
}

fn attempt<New: Default + Serialize + DeserializeOwned + 'static>(
    old: &impl Serialize,
) -> Result<(New, Vec<String>), String> {
    let mut new = New::default();
    restore(&mut new, &bytes(old)).map(|notes| (new, notes))
}

/// Expects `old` to become `new`, with these notes.
#[track_caller]
fn becomes<New>(old: impl Serialize, new: New, notes: &[&str])
where
    New: Default + Serialize + DeserializeOwned + PartialEq + std::fmt::Debug + 'static,
{
    let found = attempt::<New>(&old).unwrap();
    assert_eq!(found.0, new);
    assert_eq!(found.1, notes);
    let again = attempt::<New>(&new).unwrap();
    assert_eq!(again, (new, Vec::new()), "an unchanged shape must come back as it was");
}

#[track_caller]
fn refusal<New: Default + Serialize + DeserializeOwned + 'static>(old: impl Serialize) -> String {
    attempt::<New>(&old).err().expect("it was carried over")
}
