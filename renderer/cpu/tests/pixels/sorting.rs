//! The order in which layers draw: worked cases, and brute force.

use crate::random::Random;
use rushlight_commands::raw::{Art, GroupStore};
use rushlight_commands::*;

/// The cases are written with y growing away from the viewer, which is the other way round from a [`SortKey`].
fn y(y: i32, top: i32) -> SortKey {
    SortKey::upright(-y as f32, top as f32)
}

fn z(from: i32, to: i32, top: i32) -> SortKey {
    SortKey::flat(-to as f32, -from as f32, top as f32)
}

const HERE: (i32, i32, i32, i32) = (0, 0, 10, 10);
const BESIDE: (i32, i32, i32, i32) = (10, 0, 10, 10);
const ACROSS: (i32, i32, i32, i32) = (5, 0, 10, 10);

/// The colours of the commands in drawing order, and the problems.
fn sorted(sort: Sort, push: impl FnOnce(&mut RenderGroup)) -> (Vec<u8>, Vec<String>) {
    let mut store = GroupStore::default();
    let mut group = RenderGroup::new(&mut store, Art::default(), 700, 300);
    group.layer(Layer::new(0).sort(sort));
    push(&mut group);
    group.finish();
    (store.buffer().commands.iter().map(|command| command.color).collect(), store.take_problems())
}

fn order(push: impl FnOnce(&mut RenderGroup)) -> String {
    String::from_utf8(sorted(Sort::Graph, push).0).unwrap()
}

fn push_all(group: &mut RenderGroup, keys: &[SortKey], areas: &[(i32, i32, i32, i32)]) {
    for ((key, area), name) in keys.iter().zip(areas.iter().cycle()).zip(b'A'..) {
        group.rect(*area, name).key(*key);
    }
}

#[test]
fn cases_that_need_only_keys() {
    let cases: [(u8, &[SortKey], &[_], &str); 11] = [
        (1, &[y(1, 9), y(2, 1)], &[HERE], "BA"),
        (2, &[z(0, 4, 2), z(5, 9, 1)], &[HERE], "BA"),
        (3, &[z(0, 4, 3), y(2, 1)], &[HERE], "BA"),
        (4, &[y(-1, 1), z(0, 4, 3)], &[HERE], "BA"),
        (5, &[y(0, 1), z(0, 4, 3)], &[HERE], "AB"),
        (6, &[y(4, 9), z(0, 4, 3)], &[HERE], "AB"),
        (7, &[y(2, 9), y(2, 1)], &[HERE], "AB"),
        (8, &[y(1, 1), y(2, 1)], &[HERE, BESIDE], "AB"),
        (10, &[y(1, 1), y(2, 3), z(0, 4, 2)], &[HERE], "CBA"),
        (11, &[y(1, 1), y(2, 3), z(0, 4, 2)], &[HERE, BESIDE, ACROSS], "ACB"),
        (12, &[y(1, 1), y(3, 2), y(2, 1)], &[HERE], "BCA"),
    ];
    for (case, keys, areas, expected) in cases {
        let (order, problems) = sorted(Sort::Graph, |g| push_all(g, keys, areas));
        assert_eq!(order, expected.as_bytes(), "case {case}");
        assert_eq!(
            problems.iter().filter(|problem| problem.contains("cycle")).count(),
            usize::from(case == 10),
            "case {case}"
        );
    }
}

#[test]
fn case_9_a_tag_beats_the_keys_in_either_order_of_pushing() {
    for names in [b"AB", b"BA"] {
        let drawn = order(|g| {
            let tag = g.tag();
            for &name in names {
                let mut draw = g.rect(HERE, name);
                _ = if name == b'A' { draw.key(y(3, 2)).over(tag) } else { draw.key(y(2, 1)).under(tag) };
            }
        });
        assert_eq!(drawn, "BA");
    }
}

#[test]
fn case_13_an_aggregate_sorts_as_one_and_its_key_can_be_used_again() {
    for sort in [Sort::Graph, Sort::Y] {
        let (drawn, _) = sorted(sort, |g| {
            g.begin_aggregate();
            push_all(g, &[y(1, 1), y(3, 2)], &[HERE]);
            let key = g.end_aggregate();
            assert_eq!(key, y(1, 2));
            g.rect(HERE, b'C').key(y(2, 1));
            g.rect(HERE, b'D').key(key);
        });
        assert_eq!(drawn, b"CABD");
    }
    order(|g| {
        g.begin_aggregate();
        push_all(g, &[z(0, 4, 1), z(3, 9, 2)], &[HERE, (-99, 0, 1, 1)]);
        assert_eq!(g.end_aggregate(), z(0, 9, 2));
    });
}

#[test]
fn case_14_the_higher_layer_is_in_front() {
    let drawn = order(|g| {
        for (layer, name, key) in [(1, b'A', y(9, 0)), (0, b'B', y(1, 5))] {
            g.layer(Layer::new(layer).sort(Sort::Graph));
            g.rect(HERE, name).key(key);
        }
    });
    assert_eq!(drawn, "BA");
}

#[test]
fn a_cycle_is_not_broken_at_a_tag() {
    let drawn = order(|g| {
        let tag = g.tag();
        g.rect(HERE, b'A').key(y(1, 1)).under(tag);
        g.rect(HERE, b'B').key(y(2, 1));
        g.rect(HERE, b'C').key(y(3, 1)).over(tag);
    });
    assert_eq!(drawn, "BAC");
}

#[test]
fn a_building_sorts_by_the_middle_of_its_footprint() {
    assert_eq!(SortKey::building((10, 20), (36, 18), (108, 80), 79).y(), 27_668.0);
    assert_eq!(SortKey::building((10, 20), (36, 18), (108, 80), 61).y(), 27_668.0 + 2048.0);
    let (drawn, _) = sorted(Sort::Y, |g| {
        push_all(
            g,
            &[SortKey::cell((11, 18)), SortKey::building((10, 20), (36, 18), (108, 80), 79), SortKey::cell((7, 19))],
            &[HERE],
        );
    });
    assert_eq!(drawn, b"CBA");
}

#[test]
fn sorting_on_y_equals_the_standard_stable_sort() {
    let mut random = Random(1);
    for range in [1, 3, 700, 40_000, 8_000_000] {
        for step in [1.0, 0.0625] {
            let ys: Vec<f32> = (0..256).map(|_| (random.below(2 * range) as f32 - range as f32) * step).collect();
            let (drawn, _) =
                sorted(Sort::Y, |g| ys.iter().zip(0..=255).for_each(|(y, name)| _ = g.rect(HERE, name).sort_y(*y)));
            let mut expected: Vec<u8> = (0..=255).collect();
            expected.sort_by(|a, b| ys[usize::from(*a)].total_cmp(&ys[usize::from(*b)]));
            assert_eq!(drawn, expected);
        }
    }
}

#[derive(Clone, Copy)]
struct Thing {
    area: (i32, i32, i32, i32),
    from: i32,
    to: i32,
    top: i32,
    over: usize,
    under: usize,
}

fn things(random: &mut Random, tags: usize) -> Vec<Thing> {
    let (spread, flats) = ([40, 250][random.below(2)], [3, 30][random.below(2)]);
    let count = random.below(spread);
    let mut below = |limit: usize| random.below(limit) as i32;
    let thing = |_| {
        let area = (below(spread * 2), below(spread), 1 + below(45), 1 + below(45));
        let (from, length) = (below(20), if below(flats) == 0 { below(12) } else { 0 });
        let [over, under] = [0; 2].map(|_| if below(3) == 0 { below(tags + 1) as usize } else { 0 });
        Thing { area, from, to: from + length, top: below(6), over, under }
    };
    (0..count).map(thing).collect()
}

fn sort_things(things: &[Thing]) -> (Vec<u8>, Vec<String>) {
    sorted(Sort::Graph, |g| {
        let tags: Vec<Tag> = (0..9).map(|_| g.tag()).collect();
        for (thing, name) in things.iter().zip(0..=255) {
            let mut draw = g.rect(thing.area, name);
            draw.key(z(thing.from, thing.to, thing.top));
            (thing.over > 0).then(|| draw.over(tags[thing.over]));
            (thing.under > 0).then(|| draw.under(tags[thing.under]));
        }
    })
}

fn is_tagged(a: &Thing, b: &Thing) -> bool {
    a.over != 0 && a.over == b.under
}

/// Whether there is an edge from thing `a` to thing `b`, straight from the rules.
fn has_edge(things: &[Thing], a: usize, b: usize) -> bool {
    let in_front = |a: &Thing, b: &Thing| {
        if is_tagged(a, b) || is_tagged(b, a) {
            is_tagged(a, b)
        } else if (a.from != a.to && b.from != b.to)
            || (a.from..a.to).contains(&b.from)
            || (b.from..b.to).contains(&a.from)
        {
            a.top > b.top
        } else {
            a.from < b.from
        }
    };
    let (p, q) = (things[a].area, things[b].area);
    let overlap = p.0 < q.0 + q.2 && q.0 < p.0 + p.2 && p.1 < q.1 + q.3 && q.1 < p.1 + p.3;
    a != b && overlap && in_front(&things[a.min(b)], &things[a.max(b)]) == (a < b)
}

#[test]
fn the_graph_equals_a_plain_depth_first_search() {
    fn visit(things: &[Thing], at: usize, marked: &mut [bool], order: &mut Vec<u8>) {
        if !std::mem::replace(&mut marked[at], true) {
            (0..things.len())
                .filter(|&other| has_edge(things, at, other))
                .for_each(|other| visit(things, other, marked, order));
            order.push(at as u8);
        }
    }
    let mut cycles = 0;
    for seed in 0..300 {
        let things = things(&mut Random(seed), 0);
        let (mut marked, mut expected) = (vec![false; things.len()], Vec::new());
        (0..things.len()).for_each(|at| visit(&things, at, &mut marked, &mut expected));
        let (order, problems) = sort_things(&things);
        assert_eq!(order, expected, "seed {seed}");
        let is_broken = (0..order.len())
            .any(|early| (early..order.len()).any(|late| has_edge(&things, order[early].into(), order[late].into())));
        assert_eq!(!problems.is_empty(), is_broken, "seed {seed}");
        cycles += usize::from(is_broken);
    }
    assert!((30..270).contains(&cycles), "{cycles} of the scenes had cycles");
}

#[test]
fn an_edge_is_ignored_only_in_a_cycle_and_a_tag_only_in_a_cycle_of_tags() {
    for seed in 0..200 {
        let things = things(&mut Random(seed), 4);
        let order: Vec<usize> = sort_things(&things).0.into_iter().map(usize::from).collect();
        let mut each_once = order.clone();
        each_once.sort();
        assert_eq!(each_once, (0..things.len()).collect::<Vec<_>>());
        let behind: Vec<Vec<usize>> = each_once
            .iter()
            .map(|&a| each_once.iter().copied().filter(|&b| has_edge(&things, a, b)).collect())
            .collect();
        for (place, &front) in order.iter().enumerate() {
            for &late in order[place..].iter().filter(|late| behind[front].contains(late)) {
                let needs_tags = is_tagged(&things[front], &things[late]);
                let (mut reached, mut open) = (vec![false; things.len()], vec![late]);
                while let Some(at) = open.pop() {
                    let next = behind[at].iter().filter(|&&to| !needs_tags || is_tagged(&things[at], &things[to]));
                    open.extend(next.filter(|&&to| !std::mem::replace(&mut reached[to], true)));
                }
                assert!(reached[front], "seed {seed}: {front} is drawn before {late} for no reason");
            }
        }
    }
}

#[test]
fn a_graph_too_large_to_sort_in_time_is_sorted_on_y() {
    let (drawn, problems) = sorted(Sort::Graph, |g| {
        g.rect(BESIDE, b'B').sort_y(1.0);
        (0..32_768).for_each(|_| _ = g.rect(HERE, b'A').sort_y(0.0));
    });
    assert_eq!(drawn.last(), Some(&b'B'));
    assert!(matches!(&problems[..], [one] if one.contains("sorting.rs:") && one.contains("32768")), "{problems:?}");
}

#[test]
fn every_sprite_may_have_a_layer_of_its_own() {
    let (drawn, _) = sorted(Sort::Submission, |g| {
        for number in (0..200_000).rev() {
            g.layer(Layer::new(number));
            g.rect(HERE, number as u8);
        }
    });
    assert!(drawn.into_iter().eq((0..200_000).map(|number| number as u8)));
}

#[test]
fn a_scaled_sprite_sorts_by_its_scaled_height() {
    let drawn = crate::picture(1, 1, |g| {
        g.layer(Layer::new(0).sort(Sort::Graph));
        g.sprite("post", (2, 6)).scale(3.0);
        g.rect((0, 0, 1, 1), b'_').key(SortKey::flat(0.0, 9.0, 4.0));
    });
    assert_eq!(drawn, "a");
}
