//! Serde's side of the [`Reader`]. These functions are compiled once for each type in a game's state, unoptimised and on
//! every edit, so each only passes a question on and the answer back.

use super::error::Error;
use super::parts::Parts;
use super::reader::{Names, Reader, Source};
use super::value::{Value, magnitude};
use serde::de::{DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};
use std::any::type_name;

type Answer<'de, V> = Result<<V as Visitor<'de>>::Value, Error>;

// Unoptimised, `?` is two more calls, and two more functions to compile for each type.
macro_rules! answers {
    ($($method:ident($($argument:tt: $type:ty),*) = $visit:ident($question:ident($($detail:expr),*));)+) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Answer<'de, V> {
            match self.$question($($detail),*) {
                Ok(answer) => visitor.$visit(answer),
                Err(error) => Err(error),
            }
        }
    )+};
}

impl<'de> Deserializer<'de> for &mut Reader<'_> {
    type Error = Error;

    answers! {
        deserialize_bool() = visit_bool(boolean());
        deserialize_u8() = visit_u8(u8());
        deserialize_u16() = visit_u16(u16());
        deserialize_u32() = visit_u32(u32());
        deserialize_u64() = visit_u64(u64());
        deserialize_u128() = visit_u128(u128());
        deserialize_i8() = visit_i8(i8());
        deserialize_i16() = visit_i16(i16());
        deserialize_i32() = visit_i32(i32());
        deserialize_i64() = visit_i64(i64());
        deserialize_i128() = visit_i128(i128());
        deserialize_f32() = visit_f32(f32());
        deserialize_f64() = visit_f64(f64());
        deserialize_char() = visit_str(text("char", "\0"));
        deserialize_str() = visit_str(text("String", ""));
        deserialize_string() = visit_str(text("String", ""));
        deserialize_identifier() = visit_str(text("a field or variant", ""));
        deserialize_newtype_struct(_: &'static str) = visit_newtype_struct(newtype());
        deserialize_seq() = visit_seq(list(type_name::<V::Value>()));
        deserialize_tuple(length: usize) = visit_seq(tuple(type_name::<V::Value>(), length));
        deserialize_tuple_struct(name: &'static str, length: usize) = visit_seq(tuple(name, length));
        deserialize_map() = visit_map(map(type_name::<V::Value>(), None));
        deserialize_struct(_: &'static str, fields: Names) = visit_map(map(type_name::<V::Value>(), Some(fields)));
        deserialize_enum(name: &'static str, variants: Names) = visit_enum(variant(name, variants));
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Answer<'de, V> {
        match self.source {
            Source::Zero | Source::Value(Value::Null | Value::Skipped) => visitor.visit_unit(),
            Source::Name(text) | Source::Value(&Value::Text(text)) => visitor.visit_str(text),
            Source::Byte(byte) => visitor.visit_u64(byte.into()),
            Source::Value(&Value::Bool(value)) => visitor.visit_bool(value),
            Source::Value(&Value::Integer(false, [0, low])) => visitor.visit_u64(low),
            Source::Value(&Value::Integer(false, halves)) => visitor.visit_u128(magnitude(halves)),
            Source::Value(&Value::Integer(true, [0, low])) if low <= 1 << 63 => self.deserialize_i64(visitor),
            Source::Value(Value::Integer(true, _)) => self.deserialize_i128(visitor),
            Source::Value(&Value::F32(bits)) => visitor.visit_f32(f32::from_bits(bits)),
            Source::Value(&Value::F64(bits)) => visitor.visit_f64(f64::from_bits(bits)),
            Source::Value(Value::Bytes(bytes)) => visitor.visit_bytes(bytes),
            Source::Value(Value::Some(_)) => self.deserialize_option(visitor),
            Source::Value(Value::List(_)) => self.deserialize_seq(visitor),
            Source::Value(Value::Map(_) | Value::Struct(_)) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Answer<'de, V> {
        match self.option() {
            Ok(true) => visitor.visit_some(self),
            Ok(false) => visitor.visit_none(),
            Err(error) => Err(error),
        }
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Answer<'de, V> {
        match self.source {
            Source::Zero | Source::Value(Value::Null) => visitor.visit_bytes(&[]),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Answer<'de, V> {
        self.deserialize_bytes(visitor)
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Answer<'de, V> {
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Answer<'de, V> {
        visitor.visit_unit()
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Answer<'de, V> {
        visitor.visit_unit()
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

impl<'de> SeqAccess<'de> for Parts<'_, '_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        if self.item() { self.read(seed) } else { Ok(None) }
    }

    fn size_hint(&self) -> Option<usize> {
        self.remaining()
    }
}

impl<'de> MapAccess<'de> for Parts<'_, '_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        if self.key() { self.read(seed) } else { Ok(None) }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self.value())
    }
}

impl Parts<'_, '_> {
    fn read<'de, S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        match seed.deserialize(&mut *self.reader) {
            Ok(value) => Ok(Some(value)),
            Err(error) => Err(error),
        }
    }
}

impl<'de> EnumAccess<'de> for Parts<'_, '_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        match seed.deserialize(&mut *self.reader) {
            Ok(variant) => Ok((variant, self)),
            Err(error) => Err(error),
        }
    }
}

impl<'de> VariantAccess<'de> for Parts<'_, '_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(mut self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self.value().newtype()?)
    }

    fn tuple_variant<V: Visitor<'de>>(mut self, length: usize, visitor: V) -> Answer<'de, V> {
        self.value().deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(mut self, fields: Names, visitor: V) -> Answer<'de, V> {
        self.value().deserialize_struct("", fields, visitor)
    }
}
