//! Writes a state as CBOR (RFC 8949).
//!
//! A general encoder forgets four things that a restore needs. Here a float keeps its width, `Some(None)` is tagged,
//! a field left out by `skip_serializing_if` is `undefined`, and a struct differs from a map by having no length.

use super::MAX_DEPTH;
use super::error::{Cause, Error};
use serde::ser::{self, Serialize};

/// First bytes. Those up to `MAP` have five bits free for a number or a length.
pub(super) mod code {
    pub const POSITIVE: u8 = 0x00;
    pub const NEGATIVE: u8 = 0x20;
    pub const BYTES: u8 = 0x40;
    pub const TEXT: u8 = 0x60;
    pub const LIST: u8 = 0x80;
    pub const MAP: u8 = 0xa0;
    /// In place of a length.
    pub const UNTIL_END: u8 = 31;
    pub const SIXTEEN_BYTES: u8 = BYTES | 16;
    pub const BIG_POSITIVE: u8 = 0xc2;
    pub const BIG_NEGATIVE: u8 = 0xc3;
    /// A tag of our own.
    pub const SOME: u8 = 0xc7;
    pub const FALSE: u8 = 0xf4;
    pub const TRUE: u8 = 0xf5;
    pub const NULL: u8 = 0xf6;
    pub const UNDEFINED: u8 = 0xf7;
    pub const F32: u8 = 0xfa;
    pub const F64: u8 = 0xfb;
    pub const END: u8 = 0xff;
}

type Outcome<T = ()> = Result<T, Error>;

#[derive(Default)]
pub(crate) struct Writer {
    bytes: Vec<u8>,
    /// What each unfinished container still needs.
    open: Vec<Closing>,
    /// How many `Some`s have begun with nothing written since.
    somes: usize,
}

enum Closing {
    Nothing,
    End,
    /// A variant, which ends with its fields.
    WithInner,
}

impl Writer {
    pub(super) fn finish(self) -> Vec<u8> {
        self.bytes
    }

    fn put(&mut self, first: u8, rest: &[u8]) -> Outcome {
        self.somes = 0;
        self.bytes.push(first);
        self.bytes.extend_from_slice(rest);
        Ok(())
    }

    fn head(&mut self, kind: u8, number: u64) -> Outcome {
        match number {
            0..24 => self.put(kind | number as u8, &[]),
            24..0x100 => self.put(kind | 24, &[number as u8]),
            0x100..0x1_0000 => self.put(kind | 25, &(number as u16).to_be_bytes()),
            0x1_0000..0x1_0000_0000 => self.put(kind | 26, &(number as u32).to_be_bytes()),
            _ => self.put(kind | 27, &number.to_be_bytes()),
        }
    }

    fn integer(&mut self, negative: bool, held: u128) -> Outcome {
        if let Ok(small) = u64::try_from(held) {
            return self.head(if negative { code::NEGATIVE } else { code::POSITIVE }, small);
        }
        self.put(if negative { code::BIG_NEGATIVE } else { code::BIG_POSITIVE }, &[])?;
        self.string(code::BYTES, &held.to_be_bytes())
    }

    fn string(&mut self, kind: u8, bytes: &[u8]) -> Outcome {
        self.head(kind, bytes.len() as u64)?;
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    fn name(&mut self, name: &str) -> Outcome {
        self.string(code::TEXT, name.as_bytes())
    }

    fn check_depth(&self) -> Outcome {
        if self.open.len() + self.somes < MAX_DEPTH { Ok(()) } else { Err(Cause::TooDeep.into()) }
    }

    fn some(&mut self) -> Outcome {
        self.check_depth()?;
        self.somes += 1;
        Ok(())
    }

    fn begin(&mut self, kind: u8, length: Option<usize>) -> Outcome<&mut Self> {
        match length {
            Some(length) => self.head(kind, length as u64)?,
            None => self.put(kind | code::UNTIL_END, &[])?,
        }
        self.check_depth()?;
        self.open.push(if length.is_some() { Closing::Nothing } else { Closing::End });
        Ok(self)
    }

    fn variant(&mut self, name: &str, closing: Closing) -> Outcome<&mut Self> {
        self.head(code::MAP, 1)?;
        self.check_depth()?;
        self.open.push(closing);
        self.name(name)?;
        Ok(self)
    }

    fn close(&mut self) -> Outcome {
        if let Some(Closing::End) = self.open.pop() {
            self.bytes.push(code::END);
        }
        self.open.pop_if(|closing| matches!(closing, Closing::WithInner));
        Ok(())
    }
}

// `inline(never)` keeps these out of the game's crate, where they would be compiled again and unoptimised.
macro_rules! plain {
    ($($method:ident($($argument:tt: $type:ty),*) -> $output:ty = |$writer:ident| $body:expr;)+) => {$(
        #[inline(never)]
        fn $method(self, $($argument: $type),*) -> Outcome<$output> {
            let $writer = self;
            $body
        }
    )+};
}

impl ser::Serializer for &mut Writer {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    plain! {
        serialize_bool(v: bool) -> () = |w| w.put(if v { code::TRUE } else { code::FALSE }, &[]);
        serialize_u8(v: u8) -> () = |w| w.head(code::POSITIVE, v.into());
        serialize_u16(v: u16) -> () = |w| w.head(code::POSITIVE, v.into());
        serialize_u32(v: u32) -> () = |w| w.head(code::POSITIVE, v.into());
        serialize_u64(v: u64) -> () = |w| w.head(code::POSITIVE, v);
        serialize_u128(v: u128) -> () = |w| w.integer(false, v);
        serialize_i8(v: i8) -> () = |w| w.serialize_i128(v.into());
        serialize_i16(v: i16) -> () = |w| w.serialize_i128(v.into());
        serialize_i32(v: i32) -> () = |w| w.serialize_i128(v.into());
        serialize_i64(v: i64) -> () = |w| w.serialize_i128(v.into());
        serialize_i128(v: i128) -> () = |w| w.integer(v < 0, v.max(!v) as u128);
        serialize_f32(v: f32) -> () = |w| w.put(code::F32, &v.to_be_bytes());
        serialize_f64(v: f64) -> () = |w| w.put(code::F64, &v.to_be_bytes());
        serialize_char(v: char) -> () = |w| w.name(v.encode_utf8(&mut [0; 4]));
        serialize_str(v: &str) -> () = |w| w.name(v);
        serialize_bytes(v: &[u8]) -> () = |w| w.string(code::BYTES, v);
        serialize_none() -> () = |w| w.serialize_unit();
        serialize_unit_struct(_: &'static str) -> () = |w| w.serialize_unit();
        serialize_unit() -> () = |w| {
            w.bytes.extend(std::iter::repeat_n(code::SOME, w.somes));
            w.put(code::NULL, &[])
        };
        serialize_unit_variant(_: &'static str, _: u32, name: &'static str) -> () = |w| w.name(name);
        serialize_seq(length: Option<usize>) -> Self = |w| w.begin(code::LIST, length);
        serialize_tuple(length: usize) -> Self = |w| w.begin(code::LIST, Some(length));
        serialize_tuple_struct(_: &'static str, length: usize) -> Self = |w| w.begin(code::LIST, Some(length));
        serialize_map(length: Option<usize>) -> Self = |w| w.begin(code::MAP, length);
        serialize_struct(_: &'static str, _: usize) -> Self = |w| w.begin(code::MAP, None);
        serialize_tuple_variant(_: &'static str, _: u32, name: &'static str, length: usize) -> Self =
            |w| w.variant(name, Closing::WithInner)?.begin(code::LIST, Some(length));
        serialize_struct_variant(_: &'static str, _: u32, name: &'static str, _: usize) -> Self =
            |w| w.variant(name, Closing::WithInner)?.begin(code::MAP, None);
    }

    fn serialize_some<T: ?Sized + Serialize>(self, value: &T) -> Outcome {
        self.some()?;
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: ?Sized + Serialize>(self, _: &'static str, value: &T) -> Outcome {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: ?Sized + Serialize>(self, _: &str, _: u32, name: &str, value: &T) -> Outcome {
        value.serialize(self.variant(name, Closing::Nothing)?)?;
        self.close()
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! items {
    ($($trait:ident: $($method:ident)+;)+) => {$(
        impl ser::$trait for &mut Writer {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: ?Sized + Serialize>(&mut self, value: &T) -> Outcome {
                value.serialize(&mut **self)
            })+

            fn end(self) -> Outcome {
                self.close()
            }
        }
    )+};
}

items! {
    SerializeSeq: serialize_element;
    SerializeTuple: serialize_element;
    SerializeTupleStruct: serialize_field;
    SerializeTupleVariant: serialize_field;
    SerializeMap: serialize_key serialize_value;
}

macro_rules! fields {
    ($($trait:ident)+) => {$(
        impl ser::$trait for &mut Writer {
            type Ok = ();
            type Error = Error;

            fn serialize_field<T: ?Sized + Serialize>(&mut self, name: &'static str, value: &T) -> Outcome {
                match self.name(name) {
                    Ok(()) => value.serialize(&mut **self),
                    failed => failed,
                }
            }

            fn skip_field(&mut self, name: &'static str) -> Outcome {
                self.name(name)?;
                self.put(code::UNDEFINED, &[])
            }

            fn end(self) -> Outcome {
                self.close()
            }
        }
    )+};
}

fields!(SerializeStruct SerializeStructVariant);
