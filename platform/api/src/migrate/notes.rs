//! Says how a restored state differs from the one that was saved.

use super::reader::Names;
use super::value::{Entry, Value};
use std::collections::{BTreeMap, BTreeSet};

/// More lines than this are summed up in one.
const MAX_NOTES: usize = 12;

/// Losses come first, so that they are the last to be cut.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    Dropped,
    Shortened,
    Changed,
    Added,
    Lengthened,
    Renamed,
}

/// Stands in a path for every item of a list or map.
const ITEMS: &str = "[]";

struct Notes<'a> {
    path: Vec<&'a str>,
    /// The first example of each change at each path.
    found: BTreeMap<Vec<&'a str>, Vec<(Change, String)>>,
    field_lists: &'a [Names],
}

/// One line for each difference. `field_lists` tells a renamed field from one dropped and another added.
pub(super) fn compare(old: &Value, new: &Value, field_lists: &[Names]) -> Vec<String> {
    let mut notes = Notes { path: Vec::new(), found: BTreeMap::new(), field_lists };
    notes.value(old, new);
    let mut found: Vec<_> = notes.found.into_values().flatten().collect();
    found.sort_by_key(|(change, _)| *change);
    let mut lines: Vec<String> = found.into_iter().map(|(_, line)| line).collect();
    if lines.len() > MAX_NOTES {
        let more = lines.drain(MAX_NOTES - 1..).count();
        lines.push(format!("and {more} more changes"));
    }
    lines
}

/// A warning for new fields that hold a first variant or a struct of zeros, rather than their type's `Default`.
pub(super) fn zeroed(fields: &BTreeSet<&str>) -> Option<String> {
    let names = fields.iter().take(4).copied().collect::<Vec<_>>().join(", ");
    let more = if fields.len() > 4 { " and more" } else { "" };
    (!fields.is_empty()).then(|| format!("{names}{more}: zero or first variant; #[serde(default)] gives the Default"))
}

impl<'a> Notes<'a> {
    fn note(&mut self, change: Change, line: &dyn Fn(&str) -> String) {
        if self.found.get(&self.path).is_some_and(|notes| notes.iter().any(|note| note.0 == change)) {
            return;
        }
        let dotted = |step: &&str| if *step == ITEMS { ITEMS.into() } else { format!(".{}", step.escape_debug()) };
        let path: String = self.path.iter().map(dotted).collect();
        let line = line(if path.is_empty() { "the state" } else { path.trim_start_matches('.') });
        self.found.entry(self.path.clone()).or_default().push((change, line));
    }

    /// Compares one part, which either side may lack.
    fn part(&mut self, step: &'a str, old: Option<&Value<'a>>, new: Option<&Value<'a>>) {
        self.path.push(step);
        match (old, new) {
            (Some(old), Some(new)) => self.value(old, new),
            (Some(_), None) => self.note(Change::Dropped, &|path| format!("dropped {path}")),
            (None, Some(new)) => self.note(Change::Added, &|path| format!("added {path} = {new}")),
            (None, None) => {}
        }
        self.path.pop();
    }

    fn value(&mut self, old: &Value<'a>, new: &Value<'a>) {
        match (old, new) {
            (Value::Struct(_), Value::Struct(_)) => self.fields(old, new),
            (Value::Map(old) | Value::Struct(old), Value::Map(new) | Value::Struct(new)) => self.entries(old, new),
            (Value::List(old), Value::List(new)) => self.items(old, new),
            (Value::Text(name), Value::Map(_)) if new.field(name).is_some() => {
                self.variant(name, None, new.field(name))
            }
            (Value::Map(_), Value::Text(name)) if old.field(name).is_some() => {
                self.variant(name, old.field(name), None)
            }
            (Value::Skipped, _) | (Value::Null, Value::Skipped) => {}
            _ if old == new || same_number(old, new) || same_bytes(old, new) || same_bytes(new, old) => {}
            (Value::F64(_), Value::F32(_)) => self.note(Change::Changed, &|path| format!("rounded {path} to f32")),
            _ => self.note(Change::Changed, &|path| format!("changed {path} from {old} to {new}")),
        }
    }

    /// A variant has gained its first fields, or lost its last.
    fn variant(&mut self, name: &'a str, old: Option<&Value<'a>>, new: Option<&Value<'a>>) {
        self.path.push(name);
        match (old, new) {
            (Some(old @ Value::Struct(_)), None) => self.fields(old, &Value::Null),
            (None, Some(new @ Value::Struct(_))) => self.fields(&Value::Null, new),
            _ => self.part("0", old, new),
        }
        self.path.pop();
    }

    fn fields(&mut self, old: &Value<'a>, new: &Value<'a>) {
        let mut renamed = Vec::new();
        for (index, (key, value)) in old.entries().iter().enumerate() {
            let name = key.text().unwrap_or_default();
            let in_place = new.entries().get(index).filter(|entry| entry.0 == *key).map(|entry| &entry.1);
            let kept = in_place.or_else(|| new.field(name));
            match kept.is_none().then(|| self.successor(name, old, new)).flatten() {
                Some(successor) => {
                    self.path.push(name);
                    self.note(Change::Renamed, &|path| format!("renamed {path} to {successor}"));
                    self.path.pop();
                    self.part(successor, Some(value), new.field(successor));
                    renamed.push(successor);
                }
                None => self.part(name, Some(value), kept),
            }
        }
        for (index, (key, value)) in new.entries().iter().enumerate() {
            let name = key.text().unwrap_or_default();
            let in_place = old.entries().get(index).is_some_and(|entry| entry.0 == *key);
            if !in_place && old.field(name).is_none() && !renamed.contains(&name) {
                self.part(name, None, Some(value));
            }
        }
    }

    fn successor(&self, name: &str, old: &Value, new: &Value) -> Option<&'static str> {
        let describes_new = |fields: &&Names| {
            fields.contains(&name)
                && new.entries().iter().all(|(key, _)| key.text().is_some_and(|key| fields.contains(&key)))
        };
        self.field_lists.iter().filter(describes_new).find_map(|fields| old.renamed(name, new, fields))
    }

    fn entries(&mut self, old: &[Entry<'a>], new: &[Entry<'a>]) {
        // A variant looks like a map of one entry.
        if let ([(Value::Text(was), old)], [(Value::Text(now), new)]) = (old, new) {
            if was != now {
                self.note(Change::Renamed, &|path| format!("changed {path} from {was:?} to {now:?}"));
            }
            return self.part(now, Some(old), Some(new));
        }
        self.length(old.len(), new.len());
        // A hash map comes back in another order. Keys that changed shape can only be paired by their order.
        let mut unpaired: BTreeMap<_, _> = new.iter().map(|(key, value)| (key, value)).collect();
        let mut strays = Vec::new();
        for (key, value) in old {
            match unpaired.remove(key) {
                Some(kept) => self.part(ITEMS, Some(value), Some(kept)),
                None => strays.push((key, value)),
            }
        }
        for (old, new) in strays.into_iter().zip(new.iter().filter(|entry| unpaired.contains_key(&entry.0))) {
            self.part("keys()", Some(old.0), Some(&new.0));
            self.part(ITEMS, Some(old.1), Some(&new.1));
        }
    }

    fn items(&mut self, old: &[Value<'a>], new: &[Value<'a>]) {
        self.length(old.len(), new.len());
        if old == new || is_reordered(old, new) {
            return;
        }
        for (old, new) in old.iter().zip(new) {
            self.part(ITEMS, Some(old), Some(new));
        }
    }

    fn length(&mut self, old: usize, new: usize) {
        if new < old {
            self.note(Change::Shortened, &|path| format!("dropped {} of {old} items from {path}", old - new));
        } else if new > old {
            self.note(Change::Lengthened, &|path| format!("lengthened {path} from {old} to {new} items"));
        }
    }
}

/// Whether these are the same items in another order, as a set's may be.
fn is_reordered<'a>(old: &[Value<'a>], new: &[Value<'a>]) -> bool {
    fn sorted<'v, 'a>(items: &'v [Value<'a>]) -> Vec<&'v Value<'a>> {
        let mut items: Vec<_> = items.iter().collect();
        items.sort_unstable();
        items
    }
    old.len() == new.len() && old.first().is_some_and(|first| new.contains(first)) && sorted(old) == sorted(new)
}

fn same_number(old: &Value, new: &Value) -> bool {
    match (old.whole(), new.whole(), old.float(), new.float()) {
        (None, None, Some(old), Some(new)) => old == new || old.is_nan() && new.is_nan(),
        (old, new, ..) => old.is_some() && old == new,
    }
}

fn same_bytes(bytes: &Value, list: &Value) -> bool {
    let (Value::Bytes(bytes), Value::List(items)) = (bytes, list) else { return false };
    items.iter().map(Value::whole).eq(bytes.iter().map(|&byte| Some((false, byte.into()))))
}
