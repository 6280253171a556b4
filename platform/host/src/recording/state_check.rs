//! Twelve bytes that tell whether a state is the recorded one, and if not, which fields differ.
//!
//! They are the syndromes of a Reed–Solomon code. Each field has a value `v` (a hash of its path and contents) and a
//! locator `a` (a hash of its column), and sum number `k` is that of `v·aᵏ` over all fields, modulo a prime. Take the
//! recorded sums from today's, and every unchanged field cancels. Six sums then locate up to three columns.
//!
//! A hash for each field would name any number, but for the sample it would take forty times the bytes.

use super::fields::{self, Field};

const PRIME: u64 = 65_521;
const SUMS: usize = 6;

pub(crate) type StateCheck = [u8; SUMS * 2];

/// The fields of one column, which a check has found to differ.
#[derive(Debug, PartialEq)]
pub(crate) struct Suspect {
    pub column: u64,
    /// The field's path if the column has only one, and else the likes of `foes[].x`.
    pub path: String,
    /// The only field's value.
    pub value: Option<String>,
}

pub(crate) fn of(state: &[u8]) -> StateCheck {
    let mut sums = [0; SUMS];
    fields::each(&fields::parse(state), &mut |field| {
        let (mut term, locator) = (scramble(field.hash()) % PRIME, locator(&field));
        for sum in &mut sums {
            *sum += term;
            term = term * locator % PRIME;
        }
    });
    bytemuck::cast(sums.map(|sum| ((sum % PRIME) as u16).to_le_bytes()))
}

/// The columns of `state` that differ from the state of which `recorded` is the check. None if there are over three.
pub(crate) fn suspects(state: &[u8], recorded: StateCheck) -> Vec<Suspect> {
    let sums =
        |check| bytemuck::cast::<_, [[u8; 2]; SUMS]>(check).map(|sum| u64::from(u16::from_le_bytes(sum)) % PRIME);
    let (found, recorded) = (sums(of(state)), sums(recorded));
    let polynomial = shortest_recurrence(std::array::from_fn(|k| (found[k] + PRIME - recorded[k]) % PRIME));

    let mut suspects = Vec::<Suspect>::new();
    fields::each(&fields::parse(state), &mut |field| {
        let locator = locator(&field);
        if polynomial.iter().fold(0, |sum, coefficient| (sum * locator + coefficient) % PRIME) != 0 {
            return;
        }
        let column = field.column;
        match suspects.iter_mut().find(|suspect| suspect.column == column) {
            Some(suspect) => *suspect = Suspect { column, path: field.column_path(), value: None },
            None => suspects.push(Suspect { column, path: field.path(), value: Some(fields::show(field.value)) }),
        }
    });
    // Any six sums fit some polynomial of degree three. It is believed only if all three roots are columns.
    let degree = polynomial.len() - 1;
    if degree * 2 < SUMS || (degree * 2 == SUMS && suspects.len() == degree) { suspects } else { Vec::new() }
}

fn locator(field: &Field) -> u64 {
    1 + scramble(field.column) % (PRIME - 1)
}

/// SplitMix64's last step, after which every bit depends on every other.
pub(super) fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// Berlekamp–Massey, without division: the least polynomial whose roots are the locators, highest power first.
fn shortest_recurrence(sums: [u64; SUMS]) -> Vec<u64> {
    let mut current = [0; SUMS + 1];
    current[0] = 1;
    let (mut earlier, mut earlier_error, mut degree) = (current, 1, 0);
    for at in 0..SUMS {
        earlier.rotate_right(1);
        earlier[0] = 0;
        let error = (0..=degree).map(|k| current[k] * sums[at - k]).sum::<u64>() % PRIME;
        let mended = std::array::from_fn(|k| (earlier_error * current[k] + (PRIME - error) * earlier[k]) % PRIME);
        if error != 0 && degree * 2 <= at {
            (earlier, earlier_error, degree) = (current, error, at + 1 - degree);
        }
        current = mended;
    }
    current[..=degree].to_vec()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recording::fields::tests::cbor;
    use rushlight_api::Random;
    use serde_json::json;
    use std::collections::{BTreeMap, BTreeSet};

    #[test]
    fn up_to_three_fields_are_named_and_more_are_never_misnamed() {
        let mut random = Random::new(8);
        for round in 0..300 {
            let mut state: BTreeMap<_, _> = (0..60).map(|field| (format!("field{field}"), random.below(9))).collect();
            let recorded = of(&cbor(&state));
            let changed: BTreeSet<_> = (0..round % 7).map(|_| format!("field{}", random.below(60))).collect();
            changed.iter().for_each(|field| *state.get_mut(field).unwrap() += 1);

            assert_eq!(of(&cbor(&state)) == recorded, changed.is_empty());
            let named: BTreeSet<_> = suspects(&cbor(&state), recorded).into_iter().map(|found| found.path).collect();
            assert_eq!(named, if changed.len() <= 3 { changed } else { BTreeSet::new() });
        }
    }

    #[test]
    fn the_same_field_of_many_items_counts_once() {
        let state = |x: u32| cbor(json!({ "foes": vec![json!({ "x": x, "y": 0 }); 50], "gold": x, "name": "Ash" }));
        let named: Vec<_> = suspects(&state(2), of(&state(1))).into_iter().map(|one| (one.path, one.value)).collect();
        assert_eq!(named, [("foes[].x".into(), None), ("gold".into(), Some("2".into()))]);
    }

    #[test]
    fn swapping_two_items_is_a_difference() {
        assert_ne!(of(&cbor([1, 2])), of(&cbor([2, 1])));
    }
}
