//! What stops a save, or one attempt at a restore.

use super::MAX_DEPTH;
use std::fmt::{self, Display};

/// Boxed, since every call in a game's unoptimised `Serialize` and `Deserialize` returns one.
#[derive(Debug)]
pub(crate) struct Error(pub(super) Box<Cause>);

#[derive(Debug)]
pub(super) enum Cause {
    /// A struct cannot do without this field.
    Missing(&'static str),
    /// A variant is not among these.
    Variant(String, &'static [&'static str]),
    /// A value is of another type.
    Type {
        was: String,
        now: String,
    },
    /// A number is beyond its type.
    Range {
        number: String,
        now: &'static str,
    },
    TooDeep,
    Other(String),
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self(Box::new(cause))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &*self.0 {
            Cause::Missing(field) => write!(f, "needs a value for `{field}`"),
            Cause::Variant(name, _) => write!(f, "holds the variant `{name}`, which no longer exists"),
            Cause::Type { was, now } => write!(f, "was {was} and is now {now}"),
            Cause::Range { number, now } => write!(f, "holds {number}, which does not fit in {now}"),
            Cause::TooDeep => write!(f, "it is nested more than {MAX_DEPTH} deep; keep long chains in a `Vec`"),
            Cause::Other(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for Error {}

impl serde::ser::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Cause::Other(message.to_string()).into()
    }
}

impl serde::de::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Cause::Other(message.to_string()).into()
    }

    fn invalid_type(was: serde::de::Unexpected, now: &dyn serde::de::Expected) -> Self {
        Cause::Type { was: was.to_string(), now: now.to_string() }.into()
    }

    fn missing_field(field: &'static str) -> Self {
        Cause::Missing(field).into()
    }

    fn unknown_variant(name: &str, variants: &'static [&'static str]) -> Self {
        Cause::Variant(name.into(), variants).into()
    }
}
