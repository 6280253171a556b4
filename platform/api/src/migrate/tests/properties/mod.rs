//! Random types, randomly edited, against a reference that knows both the old type and the new.

mod dynamic;

use crate::Random;
use crate::migrate::{Error, Reader, State, Writer, restore, save};
use serde::{Serialize, de::DeserializeSeed};
use std::cell::RefCell;

type Name = &'static str;

#[derive(Clone, Debug)]
enum Type {
    U8,
    I64,
    F64,
    Text,
    Option(Box<Type>),
    List(Box<Type>),
    Map(Box<Type>),
    Tuple(Vec<Type>),
    Struct(Vec<Field>),
    Enum(Name, Vec<(Name, Type)>),
}

#[derive(Clone, Debug)]
struct Field {
    name: Name,
    alias: Option<Name>,
    ty: Type,
}

#[derive(Clone, Debug, PartialEq)]
enum Data {
    Integer(i64),
    Float(f64),
    Text(String),
    Option(Option<Box<Data>>),
    List(Vec<Data>),
    /// Keyed by index.
    Map(Vec<Data>),
    Struct(Vec<(Name, Data)>),
    Variant(Name, Box<Data>),
}

fn name(random: &mut Random) -> Name {
    format!("n{:x}", random.bits()).leak()
}

fn some<T>(random: &mut Random, least: u32, mut make: impl FnMut(&mut Random) -> T) -> Vec<T> {
    (0..least + random.below(3)).map(|_| make(random)).collect()
}

impl Type {
    fn random(random: &mut Random, depth: u32) -> Self {
        let inner = |random: &mut Random| Self::random(random, depth - 1);
        match if depth == 0 { random.below(4) } else { 2 + random.below(10) } {
            0 => Self::U8,
            1 => Self::I64,
            2 => Self::F64,
            3 => Self::Text,
            4 => inner(random).optional(),
            5 => Self::List(inner(random).into()),
            6 => Self::Map(inner(random).into()),
            7 => Self::Tuple(some(random, 1, inner)),
            8 => Self::Enum(name(random), some(random, 1, |random| (name(random), inner(random)))),
            _ => Self::Struct(some(random, 1, |random| Field { name: name(random), alias: None, ty: inner(random) })),
        }
    }

    fn optional(self) -> Self {
        if let Self::Option(_) = self { self } else { Self::Option(self.into()) }
    }

    fn sample(&self, random: &mut Random) -> Data {
        match self {
            Self::U8 => Data::Integer(random.below(256).into()),
            Self::I64 => Data::Integer(i64::from(random.below(280)) - 10),
            Self::F64 => Data::Float(random.unit().into()),
            Self::Text => Data::Text(random.below(99).to_string()),
            Self::Option(inner) => Data::Option(random.chance(0.7).then(|| inner.sample(random).into())),
            Self::List(inner) => Data::List(some(random, 0, |random| inner.sample(random))),
            Self::Map(inner) => Data::Map(some(random, 0, |random| inner.sample(random))),
            Self::Tuple(types) => Data::List(types.iter().map(|ty| ty.sample(random)).collect()),
            Self::Struct(fields) => {
                Data::Struct(fields.iter().map(|field| (field.name, field.ty.sample(random))).collect())
            }
            Self::Enum(_, variants) => {
                let (name, ty) = &variants[random.below(variants.len() as u32) as usize];
                Data::Variant(name, ty.sample(random).into())
            }
        }
    }

    fn edit(&mut self, random: &mut Random) {
        let (new, fresh) = (Self::random(random, 2), name(random));
        let (choice, at) = (random.below(12), random.bits() as usize);
        match self {
            Self::Option(inner) | Self::List(inner) | Self::Map(inner) => inner.edit(random),
            Self::Tuple(types) => types.iter_mut().for_each(|ty| ty.edit(random)),
            Self::Struct(fields) => fields.iter_mut().for_each(|field| field.ty.edit(random)),
            Self::Enum(_, variants) => variants.iter_mut().for_each(|(_, ty)| ty.edit(random)),
            _ => {}
        }
        match (choice, &mut *self) {
            (0, ty) => *ty = ty.clone().optional(),
            (1, Self::U8) => *self = Self::I64,
            (2, Self::U8 | Self::I64) => *self = Self::F64,
            (3, Self::I64) | (4, Self::Text) if random.chance(0.4) => *self = Self::U8,
            (1..3, Self::Option(inner)) => *self = (**inner).clone(),
            (1..3, Self::Tuple(types)) => types.push(new),
            (3, Self::Tuple(types)) => drop(types.pop()),
            (1..4, Self::Struct(fields)) => {
                fields.insert(at % fields.len(), Field { name: fresh, alias: None, ty: new })
            }
            (4..6, Self::Struct(fields)) => drop(fields.remove(at % fields.len())),
            (6, Self::Struct(fields)) => fields.reverse(),
            (7..9, Self::Struct(fields)) => {
                let field = fields.last_mut().unwrap();
                field.alias = Some(std::mem::replace(&mut field.name, fresh));
            }
            (1..3, Self::Enum(_, variants)) => variants.insert(0, (fresh, new)),
            (3, Self::Enum(_, variants)) if variants.len() > 1 => drop(variants.pop()),
            (4, Self::Enum(_, variants)) => variants.reverse(),
            _ => {}
        }
        // Two edits may have stacked options, which the reference does not tell apart.
        if let Self::Option(inner) = self {
            *self = inner.clone().optional();
        }
    }

    /// The reference. It gives `None` for a refusal, and counts each thing dropped or made up in `changes`.
    fn carry(&self, old: Option<&Data>, default: Option<&Data>, changes: &mut u32) -> Option<Data> {
        let default = default.and_then(Data::unwrapped);
        let Some(old) = old.and_then(Data::unwrapped) else {
            if let (Self::Option(_), Some(_)) = (self, old) {
                return Some(Data::Option(None));
            }
            *changes += 1;
            return default.map_or_else(|| Some(self.zero()), |default| self.carry(Some(default), None, &mut 0));
        };
        let mut items = |types: Vec<&Self>, old: &[Data]| -> Option<Vec<_>> {
            *changes += u32::from(old.len() > types.len());
            let defaults = if let Some(Data::List(items) | Data::Map(items)) = default { &items[..] } else { &[] };
            types.iter().enumerate().map(|(at, ty)| ty.carry(old.get(at), defaults.get(at), changes)).collect()
        };
        Some(match (self, old) {
            (Self::U8, Data::Integer(0..256)) | (Self::I64, Data::Integer(_)) => old.clone(),
            (Self::F64, Data::Float(_)) | (Self::Text, Data::Text(_)) => old.clone(),
            (Self::F64, Data::Integer(number)) => Data::Float(*number as f64),
            (Self::Option(inner), _) => Data::Option(Some(inner.carry(Some(old), default, changes)?.into())),
            (Self::List(inner), Data::List(old)) => Data::List(items(vec![inner; old.len()], old)?),
            (Self::Map(inner), Data::Map(old)) => Data::Map(items(vec![inner; old.len()], old)?),
            (Self::Tuple(types), Data::List(old)) => Data::List(items(types.iter().collect(), old)?),
            (Self::Struct(fields), Data::Struct(saved)) => {
                *changes +=
                    saved.iter().filter(|(name, _)| fields.iter().all(|field| field.name != *name)).count() as u32;
                let carry = |field: &Field| {
                    let default = default.and_then(|default| default.part(field.name));
                    Some((
                        field.name,
                        field.ty.carry(old.part(field.name).or_else(|| old.part(field.alias?)), default, changes)?,
                    ))
                };
                Data::Struct(fields.iter().map(carry).collect::<Option<_>>()?)
            }
            (Self::Enum(_, variants), Data::Variant(name, old)) => {
                let (_, ty) = variants.iter().find(|variant| variant.0 == *name)?;
                Data::Variant(
                    name,
                    ty.carry(Some(old), default.and_then(|default| default.part(name)), changes)?.into(),
                )
            }
            _ => return None,
        })
    }

    fn zero(&self) -> Data {
        match self {
            Self::U8 | Self::I64 => Data::Integer(0),
            Self::F64 => Data::Float(0.0),
            Self::Text => Data::Text(String::new()),
            Self::Option(_) => Data::Option(None),
            Self::List(_) => Data::List(vec![]),
            Self::Map(_) => Data::Map(vec![]),
            Self::Tuple(types) => Data::List(types.iter().map(Self::zero).collect()),
            Self::Struct(fields) => Data::Struct(fields.iter().map(|field| (field.name, field.ty.zero())).collect()),
            Self::Enum(_, variants) => Data::Variant(variants[0].0, variants[0].1.zero().into()),
        }
    }
}

impl Data {
    fn unwrapped(&self) -> Option<&Self> {
        if let Self::Option(inner) = self { inner.as_deref() } else { Some(self) }
    }

    fn part(&self, name: Name) -> Option<&Self> {
        match self {
            Self::Struct(fields) => fields.iter().find(|field| field.0 == name).map(|field| &field.1),
            Self::Variant(variant, inner) if *variant == name => Some(inner),
            _ => None,
        }
    }
}

thread_local!(static DEFAULT: RefCell<Option<(Type, Data)>> = const { RefCell::new(None) });

struct Dynamic(Type, Data);

impl State for Dynamic {
    fn write(&self, writer: &mut Writer) -> Result<(), Error> {
        self.1.serialize(writer)
    }

    fn read(&mut self, reader: &mut Reader) -> Result<(), Error> {
        self.0.deserialize(reader).map(|data| self.1 = data)
    }

    fn maker(&self) -> fn() -> Box<dyn State> {
        || DEFAULT.with_borrow(Clone::clone).map(|(ty, data)| Box::new(Dynamic(ty, data))).unwrap()
    }
}

#[test]
fn random_edits_agree_with_the_reference() {
    let (mut refused, mut noted) = (0, 0);
    for seed in 0..5000 {
        let random = &mut Random::new(seed);
        let mut ty = Type::random(random, 4);
        let old = ty.sample(random);
        let saved = save(&Dynamic(ty.clone(), old.clone())).unwrap();
        for edited in [false, true] {
            if edited {
                ty.edit(random);
            }
            let default = ty.sample(random);
            DEFAULT.set(Some((ty.clone(), default.clone())));
            let mut changes = 0;
            let expected = ty.carry(Some(&old), Some(&default), &mut changes);
            assert!(edited || expected.as_ref() == Some(&old));

            let mut state = Dynamic(ty.clone(), default);
            let outcome = restore(&mut state, &saved);
            assert_eq!(outcome.is_ok().then_some(state.1), expected, "seed {seed}: {outcome:?}");
            match outcome {
                Ok(notes) => {
                    assert_eq!(notes.is_empty(), changes == 0, "seed {seed}: {notes:?}");
                    noted += u32::from(changes > 0);
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 100 && noted > 1000, "{refused} refused and {noted} noted: the edits are too tame");
}
