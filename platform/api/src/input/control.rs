//! The things that a player presses and pushes, and their names.

use super::Key;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;
use std::str::FromStr;

macro_rules! named {
    ($(#[$about:meta])* enum $kind:ident { $($(#[$doc:meta])* $variant:ident = $name:literal,)+ }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum $kind {
            $($(#[$doc])* #[serde(rename = $name)] $variant,)+
        }

        impl $kind {
            /// Every one, in order.
            pub const ALL: &[Self] = &[$(Self::$variant,)+];

            /// Its name, as files spell it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }
    };
}

named! {
    /// A button of the mouse.
    #[non_exhaustive]
    enum MouseButton {
        /// The primary button.
        Left = "left",
        /// The secondary button.
        Right = "right",
        /// The wheel, pressed.
        Middle = "middle",
    }
}

// Recordings hold these in this order, so new ones go at the end.
named! {
    /// A button of a pad, by its position and not by what is printed on it.
    #[non_exhaustive]
    enum PadButton {
        /// The lowest of the four face buttons: A on an Xbox pad, Cross on a PlayStation's, B on a Switch's.
        South = "south",
        /// The face button on the right.
        East = "east",
        /// The face button on the left.
        West = "west",
        /// The highest face button.
        North = "north",
        /// LB, L1 or L.
        LeftShoulder = "left_shoulder",
        /// RB, R1 or R.
        RightShoulder = "right_shoulder",
        /// LT, L2 or ZL. It is down from half way, and its strength says how far it is pulled.
        LeftTrigger = "left_trigger",
        /// RT, R2 or ZR, likewise.
        RightTrigger = "right_trigger",
        /// Back, View, Share or Minus.
        Select = "select",
        /// Menu, Options or Plus.
        Start = "start",
        /// The maker's logo. Some systems keep it for themselves.
        Guide = "guide",
        /// The left stick, clicked.
        LeftStick = "left_stick",
        /// The right stick, clicked.
        RightStick = "right_stick",
        /// Up on the d-pad.
        DpadUp = "dpad_up",
        /// Down on the d-pad.
        DpadDown = "dpad_down",
        /// Left on the d-pad.
        DpadLeft = "dpad_left",
        /// Right on the d-pad.
        DpadRight = "dpad_right",
    }
}

named! {
    /// One of a pad's two sticks.
    enum Stick {
        /// The one that walks.
        Left = "left_stick",
        /// The one that looks.
        Right = "right_stick",
    }
}

named! {
    /// A way to push a stick.
    enum Tilt {
        /// Away from the player.
        Up = "up",
        /// Towards the player.
        Down = "down",
        /// To the left.
        Left = "left",
        /// To the right.
        Right = "right",
    }
}

named! {
    /// A family of pads, which says what is printed on the buttons.
    #[non_exhaustive]
    enum PadKind {
        /// Any other.
        Generic = "generic",
        /// Microsoft's pads, and those that pass for them.
        Xbox = "xbox",
        /// Sony's.
        PlayStation = "playstation",
        /// Nintendo's.
        Switch = "switch",
    }
}

/// What a player plays with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Device {
    /// The keyboard and the mouse.
    #[default]
    Keyboard,
    /// A pad.
    Pad(PadKind),
}

/// Anything that is either up or down. Calls that take one also take what is inside it, such as a [`Key`].
///
/// It is printed, parsed and serialized by name: `Space`, `mouse_left`, `pad_south`, `left_stick`, `left_stick_up`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Control {
    /// A key.
    Key(Key),
    /// A button of the mouse.
    Mouse(MouseButton),
    /// A button of a pad.
    Pad(PadButton),
    /// A stick, which is down while it is outside its dead zone.
    Stick(Stick),
    /// A stick used as a d-pad: it is down from half way, and one way at a time.
    Tilt(Stick, Tilt),
}

impl Control {
    /// Every control, without the keys that stand for two, such as `Shift`.
    pub fn all() -> impl Iterator<Item = Self> {
        let keys = Key::ALL.iter().filter(|key| key.sides()[0] == **key).map(|&key| Self::Key(key));
        keys.chain(MouseButton::ALL.iter().map(|&button| Self::Mouse(button))).chain(Self::of_pads())
    }

    pub(super) fn of_pads() -> impl Iterator<Item = Self> {
        let tilts = |&stick| Tilt::ALL.iter().map(move |&tilt| Self::Tilt(stick, tilt));
        let sticks = Stick::ALL.iter().map(|&stick| Self::Stick(stick)).chain(Stick::ALL.iter().flat_map(tilts));
        PadButton::ALL.iter().map(|&button| Self::Pad(button)).chain(sticks)
    }

    /// Whether it is part of a pad, and not of the keyboard or the mouse.
    pub fn is_on_pad(self) -> bool {
        !matches!(self, Self::Key(_) | Self::Mouse(_))
    }
}

impl From<Key> for Control {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Control {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<PadButton> for Control {
    fn from(button: PadButton) -> Self {
        Self::Pad(button)
    }
}

impl From<Stick> for Control {
    fn from(stick: Stick) -> Self {
        Self::Stick(stick)
    }
}

impl From<(Stick, Tilt)> for Control {
    fn from((stick, tilt): (Stick, Tilt)) -> Self {
        Self::Tilt(stick, tilt)
    }
}

impl fmt::Display for Control {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Key(key) => out.write_str(key.name()),
            Self::Mouse(button) => write!(out, "mouse_{}", button.name()),
            Self::Pad(button) => write!(out, "pad_{}", button.name()),
            Self::Stick(stick) => out.write_str(stick.name()),
            Self::Tilt(stick, tilt) => write!(out, "{}_{}", stick.name(), tilt.name()),
        }
    }
}

impl FromStr for Control {
    type Err = String;

    /// Takes a name in any case.
    fn from_str(name: &str) -> Result<Self, String> {
        let mut known = Self::all().chain([Key::Control, Key::Shift, Key::Alt].map(Self::Key));
        known.find(|control| control.to_string().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            format!("no key or button is called {name:?} (names look like Space, mouse_left, pad_south, left_stick_up)")
        })
    }
}

impl Serialize for Control {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

impl<'de> Deserialize<'de> for Control {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
