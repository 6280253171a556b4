//! Measuring, wrapping and aligning text.

use crate::{Drawn, draw};
use rushlight_commands::*;

/// The left, top, right and bottom of the ink.
fn ink(drawn: &Drawn) -> [usize; 4] {
    let inked = drawn
        .colors()
        .into_iter()
        .enumerate()
        .filter(|(_, color)| *color != 0)
        .map(|(at, _)| (at % drawn.width, at / drawn.width));
    inked.fold([999, 999, 0, 0], |[left, top, right, bottom], (x, y)| {
        [left.min(x), top.min(y), right.max(x + 1), bottom.max(y + 1)]
    })
}

fn measure(text: &str, size: u16, wrap: Option<f32>) -> Vec2 {
    let mut measured = Vec2::ZERO;
    draw(1, 1, |g| measured = g.measure_text(text, size, wrap));
    measured
}

#[track_caller]
fn assert_wraps(text: &str, width: f32, lines: &str) {
    let wrapped = draw(200, 100, |g| _ = g.text(text, (0, 0), 1).wrap(width));
    assert_eq!(wrapped.picture(), draw(200, 100, |g| drop(g.text(lines, (0, 0), 1))).picture());
    assert_eq!(measure(text, 12, Some(width)), measure(lines, 12, None));
}

#[test]
fn the_measure_is_the_width_of_the_ink_at_any_alignment() {
    let width = measure("Rushlight", 16, None).x as usize;
    for (align, left) in [(Align::Left, 100), (Align::Center, 100 - width / 2), (Align::Right, 100 - width)] {
        let [first, top, last, bottom] =
            ink(&draw(200, 30, |g| _ = g.text("Rushlight", (100, 5), 1).size(16).align(align)));
        assert_eq!([first, last], [left, left + width]);
        assert!(top >= 5 && bottom <= 21);
    }
}

#[test]
fn sizes_and_scripts_have_their_measures() {
    assert_eq!(measure("灯心草", 12, None), Vec2::new(48.0, 16.0));
    assert_eq!(measure("灯心草", 32, None), Vec2::new(96.0, 32.0));
    assert_eq!(measure("Rush", 32, None), measure("Rush", 16, None) * 2.0);
    assert_eq!(measure("a\r\nb", 16, None).y, 34.0);
    assert_eq!(measure("111", 12, None), measure("808", 12, None));
    assert!(measure("iii", 12, None).x < measure("mmm", 12, None).x);
}

#[test]
fn latin_accents_and_cjk_have_glyphs_of_their_own() {
    let pictures: std::collections::BTreeSet<String> = "eéèüßñø灯草한あЖ\u{10fffd}"
        .chars()
        .map(|one| draw(16, 16, |g| drop(g.text(&one.to_string(), (0, 0), b'#'))).picture())
        .collect();
    assert_eq!(pictures.len(), 13);
    assert!(pictures.iter().all(|picture| picture.contains('#')));
    // The character for "one" is a single long stroke.
    let [left, top, right, bottom] = ink(&draw(16, 16, |g| drop(g.text("一", (0, 0), 1))));
    assert!(right - left >= 14 && bottom - top == 1);
}

#[test]
fn lines_break_at_spaces_hyphens_and_between_cjk_characters() {
    let two_words = measure("one two", 12, None).x;
    assert_wraps("one two  three", two_words, "one two\nthree");
    assert_wraps("one two three", two_words - 1.0, "one\ntwo\nthree");
    assert_wraps("one well-lit", measure("one well-l", 12, None).x, "one well-\nlit");
    assert_wraps("mmmmm", measure("mm", 12, None).x, "mm\nmm\nm");
    assert_wraps("ab", 0.0, "a\nb");
    assert_wraps("一二三四五", 40.0, "一二\n三四\n五");
    assert_wraps("一二三。四", 48.0, "一二\n三。四");
    assert_wraps("一二「三」", 48.0, "一二\n「三」");
}
