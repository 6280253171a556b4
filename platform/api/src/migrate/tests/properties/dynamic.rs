//! Does for a [`Type`] chosen at run time what serde's derives do for a real one.

use super::{Data, Type};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, Error, VariantAccess};
use serde::ser::{Serialize, SerializeStruct, Serializer};

impl Serialize for Data {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Integer(number) => number.serialize(to),
            Self::Float(number) => number.serialize(to),
            Self::Text(text) => text.serialize(to),
            Self::Option(inner) => inner.serialize(to),
            Self::List(items) => items.serialize(to),
            Self::Map(items) => to.collect_map(items.iter().enumerate()),
            Self::Variant(name, inner) => to.serialize_newtype_variant("", 0, name, inner),
            Self::Struct(fields) => {
                let mut to = to.serialize_struct("", fields.len())?;
                fields.iter().try_for_each(|(name, value)| to.serialize_field(name, value))?;
                to.end()
            }
        }
    }
}

impl<'de> DeserializeSeed<'de> for &Type {
    type Value = Data;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Data, D::Error> {
        match self {
            Type::U8 => u8::deserialize(from).map(|number| Data::Integer(number.into())),
            Type::I64 => i64::deserialize(from).map(Data::Integer),
            Type::F64 => f64::deserialize(from).map(Data::Float),
            Type::Text => String::deserialize(from).map(Data::Text),
            Type::Option(_) => from.deserialize_option(self),
            Type::List(_) => from.deserialize_seq(self),
            Type::Map(_) => from.deserialize_map(self),
            Type::Tuple(types) => from.deserialize_tuple(types.len(), self),
            Type::Enum(name, variants) => {
                from.deserialize_enum(name, variants.iter().map(|variant| variant.0).collect::<Vec<_>>().leak(), self)
            }
            Type::Struct(fields) => {
                let names = fields.iter().flat_map(|field| {
                    std::iter::once(field.name).chain(field.alias).collect::<std::collections::BTreeSet<_>>()
                });
                from.deserialize_struct("", names.collect::<Vec<_>>().leak(), self)
            }
        }
    }
}

impl<'de> de::Visitor<'de> for &Type {
    type Value = Data;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{self:?}")
    }

    fn visit_none<E>(self) -> Result<Data, E> {
        Ok(Data::Option(None))
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<Data, D::Error> {
        let Type::Option(inner) = self else { unreachable!() };
        Ok(Data::Option(Some(inner.deserialize(from)?.into())))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut from: A) -> Result<Data, A::Error> {
        let items = match self {
            Type::List(inner) => std::iter::from_fn(|| from.next_element_seed(&**inner).transpose()).collect(),
            Type::Tuple(types) => types.iter().map(|ty| from.next_element_seed(ty).map(Option::unwrap)).collect(),
            _ => unreachable!(),
        };
        Result::map(items, Data::List)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut from: A) -> Result<Data, A::Error> {
        if let Type::Map(inner) = self {
            let mut items = Vec::new();
            while let Some(index) = from.next_key::<usize>()? {
                assert_eq!(index, items.len());
                items.push(from.next_value_seed(&**inner)?);
            }
            return Ok(Data::Map(items));
        }
        let Type::Struct(fields) = self else { unreachable!() };
        let mut values = vec![None; fields.len()];
        while let Some(key) = from.next_key::<String>()? {
            let at = fields.iter().position(|field| field.name == key || field.alias == Some(&key)).unwrap();
            if values[at].is_some() {
                return Err(Error::duplicate_field(fields[at].name));
            }
            values[at] = Some(from.next_value_seed(&fields[at].ty)?);
        }
        let values = fields.iter().zip(values).map(|(field, value)| match value {
            Some(value) => Ok((field.name, value)),
            None => Err(Error::missing_field(field.name)),
        });
        values.collect::<Result<_, _>>().map(Data::Struct)
    }

    fn visit_enum<A: de::EnumAccess<'de>>(self, from: A) -> Result<Data, A::Error> {
        let Type::Enum(_, variants) = self else { unreachable!() };
        let (name, fields) = from.variant::<String>()?;
        let (name, ty) = variants.iter().find(|variant| variant.0 == name).ok_or(Error::unknown_variant(&name, &[]))?;
        Ok(Data::Variant(name, fields.newtype_variant_seed(ty)?.into()))
    }
}
