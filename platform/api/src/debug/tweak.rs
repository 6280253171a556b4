//! Literals that the debugger can change while the game runs.
//!
//! Every site is listed when the library loads, so all are known before any has run. That gives each an identity
//! without a line number in it: its module and function, its place among that function's tweaks, and its literal.

use super::literal::{Literal, TYPES, Value};
use super::probe;
use crate::Handle;
use once_cell::sync::Lazy;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU8, Ordering};

/// Makes a float, integer or `bool` literal a slider in the debugger, which can write the new value back here.
///
/// The slider's value lasts through reloads until the literal is edited, its function is renamed, or a tweak is added
/// or removed above it in that function. It is not a constant, so it cannot be in a `const` or a `static`.
#[macro_export]
macro_rules! tweak {
    ($literal:literal) => {{
        fn here() -> &'static str {
            ::core::any::type_name_of_val(&here)
        }
        static SITE: $crate::debug::expansion::Site = $crate::debug::expansion::Site::new(
            ::core::module_path!(),
            here,
            (::core::file!(), ::core::line!(), ::core::column!()),
            ::core::stringify!($literal),
        );
        $crate::debug::expansion::submit!($crate::debug::expansion::Listed(&SITE));
        SITE.get($literal)
    }};
}

/// Names a tweak, in every build of the same code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TweakId(pub u64);

/// One [`tweak!`](crate::tweak) in a game's source.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tweak {
    /// Its identity.
    pub id: TweakId,
    /// Its file as the compiler named it: from the workspace's root, or in full.
    pub file: String,
    /// The line on which the macro's name starts, from 1.
    pub line: u32,
    /// The column there, in characters from 1.
    pub column: u32,
    /// Its module and function, such as `camp::update`.
    pub function: String,
    /// The literal, without spaces.
    pub literal: String,
    /// Its type, such as `u8`. Without a suffix, this is empty until it has run.
    pub type_name: String,
    /// The literal's value.
    pub written: Value,
    /// The value that the game sees.
    pub value: Value,
}

impl Tweak {
    /// The nearest to `value` that this tweak's type can hold. A float that is not finite gives the literal's value.
    pub fn fit(&self, value: Value) -> Value {
        match self.written {
            Value::Bool(_) => Value::Bool(value.int() != 0),
            Value::Int(_) => Value::Int(value.int_of(&self.type_name)),
            Value::Float(_) => {
                // Through text, or 0.1 would come back as 0.10000000149011612.
                let single = || (value.float() as f32).to_string().parse().unwrap_or(f64::NAN);
                let float = if self.type_name == "f32" { single() } else { value.float() };
                if float.is_finite() { Value::Float(float) } else { self.written }
            }
        }
    }

    /// The literal that gives `value` here, in the base and with the suffix of the present one.
    pub fn literal_for(&self, value: Value) -> String {
        Literal::new(&self.literal).spell(self.fit(value))
    }
}

/// A type that [`tweak!`](crate::tweak) accepts.
#[diagnostic::on_unimplemented(message = "`tweak!` takes a float, a `bool` or an integer of up to 64 bits")]
pub trait Tweakable: Copy {
    /// Its place among the types.
    const TYPE: u8;

    /// The nearest to `value`, or `self` if nothing is near.
    fn replaced(self, value: Value) -> Self;
}

macro_rules! tweakable {
    ($($type:ident = $place:literal),+: |$own:ident, $value:ident| $replaced:expr) => {
        $(impl Tweakable for $type {
            const TYPE: u8 = $place;

            fn replaced(self, $value: Value) -> Self {
                let $own = self;
                $replaced
            }
        })+
    };
}

tweakable!(bool = 0: |_own, value| value.int() != 0);
tweakable!(f32 = 1, f64 = 2: |own, value| Some(value.float() as Self).filter(|new| new.is_finite()).unwrap_or(own));
tweakable!(i8 = 3, i16 = 4, i32 = 5, i64 = 6, isize = 7, u8 = 8, u16 = 9, u32 = 10, u64 = 11, usize = 12:
    |_own, value| value.int_of(TYPES[usize::from(Self::TYPE)].0) as Self);

/// What the compiler knows of a tweak.
pub struct Site {
    module: &'static str,
    /// Gives the path of an item inside the enclosing function.
    inner_item: fn() -> &'static str,
    place: (&'static str, u32, u32),
    literal: &'static str,
    /// A literal's type is inferred, and a `static` cannot ask for it. So it is left here as the tweak runs.
    seen_type: AtomicU8,
}

/// A site's entry in the library's list.
pub struct Listed(pub &'static Site);

inventory::collect!(Listed);

impl Site {
    /// A site at a file, line and column.
    pub const fn new(
        module: &'static str,
        inner_item: fn() -> &'static str,
        place: (&'static str, u32, u32),
        literal: &'static str,
    ) -> Self {
        Self { module, inner_item, place, literal, seen_type: AtomicU8::new(u8::MAX) }
    }

    /// The override, or else `literal`.
    #[inline]
    pub fn get<T: Tweakable>(&self, literal: T) -> T {
        match self.overridden(T::TYPE) {
            Some(value) => literal.replaced(value),
            None => literal,
        }
    }

    #[inline]
    fn overridden(&self, seen_type: u8) -> Option<Value> {
        self.seen_type.store(seen_type, Ordering::Relaxed);
        if probe::HAS_OVERRIDES.get() { self.look_up() } else { None }
    }

    fn look_up(&self) -> Option<Value> {
        probe::with(|probe| probe.overrides.of(self)).flatten()
    }

    /// The bare name of the enclosing function. Compilers differ in how they print the rest of its path.
    fn function(&self) -> &'static str {
        (self.inner_item)().rsplit("::").skip(1).find(|name| !name.starts_with('{')).unwrap_or_default()
    }
}

/// Every site, in the order of the source, as it is without an override.
static SITES: Lazy<Vec<(&Site, Tweak)>> = Lazy::new(|| {
    let mut sites: Vec<&Site> = inventory::iter::<Listed>.into_iter().map(|listed| listed.0).collect();
    sites.sort_by_key(|site| (site.place, site.literal));
    let mut counts = BTreeMap::new();
    let describe = |site: &'static Site| {
        let (module, function, (file, line, column)) = (site.module, site.function(), site.place);
        let count = counts.entry((module, function)).and_modify(|count| *count += 1).or_insert(0u32);
        let literal: String = site.literal.split_whitespace().collect();
        // Recordings hold these values, so the recipe can never change.
        let id = TweakId(Handle::new(&format!("{module} {function} {count} {literal}")).bits());
        let parts = Literal::new(&literal);
        let (type_name, written) = (parts.type_name().into(), parts.value());
        let function = format!("{}::{function}", module.rsplit("::").next().unwrap_or(module));
        (site, Tweak { id, file: file.into(), line, column, function, literal, type_name, written, value: written })
    };
    sites.into_iter().map(describe).collect()
});

/// The few sites whose literals are replaced.
#[derive(Default)]
pub(super) struct Overrides(Vec<(&'static Site, Value)>);

impl Overrides {
    pub fn new(values: &BTreeMap<TweakId, Value>) -> Self {
        Self(SITES.iter().filter_map(|(site, tweak)| Some((*site, *values.get(&tweak.id)?))).collect())
    }

    #[inline]
    fn of(&self, site: &Site) -> Option<Value> {
        self.0.iter().find(|(known, _)| std::ptr::eq(*known, site)).map(|&(_, value)| value)
    }

    pub fn tweaks(&self) -> Vec<Tweak> {
        let now = |(site, tweak): &(&Site, Tweak)| {
            let mut tweak = tweak.clone();
            if let Some((name, ..)) = TYPES.get(usize::from(site.seen_type.load(Ordering::Relaxed))) {
                tweak.type_name = (*name).into();
            }
            tweak.value = self.of(site).map_or(tweak.written, |value| tweak.fit(value));
            tweak
        };
        SITES.iter().map(now).collect()
    }
}
