//! Nothing overflows or overlaps, whatever the words and the screen.

use super::*;
use crate::ui::label::{Label, Typesetter};
use crate::ui::layout::Layout;
use rushlight_api::pack::Pack;
use rushlight_api::{Frame, Ruler};
use rushlight_commands::raw::GroupStore;

const SCREENS: [(i32, i32); 6] = [(640, 360), (360, 640), (1280, 360), (320, 240), (240, 480), (1920, 1080)];

fn words(random: &mut Random) -> String {
    let source = [CHINESE, "The old stones are asleep, traveller. ", "W", "设置 OpenGL\n"][random.below(4) as usize];
    let longest = [4, 12, 12, 150][random.below(4) as usize];
    source.chars().cycle().take(random.below(longest) as usize).collect()
}

fn any_page(random: &mut Random) -> Page {
    let mut page = Page::new(&words(random)).text_size([100, 125][random.below(2) as usize]);
    for number in 0..random.below(14) {
        let (name, label, other) = (&number.to_string(), &words(random), &words(random));
        page = match random.below(12) {
            0 => page.text(label),
            1 => page.heading(label),
            2 => page.choice(name, label, &[other, "Off"], 0),
            3 => page.slider(name, label, i32::MIN, i32::MIN..=i32::MAX, 1, "%"),
            4 => page.binding(name, label, "Space", other),
            5 => page.status(label),
            6 => page.hint([Hint::Accept, Hint::Back, Hint::Adjust, Hint::Scroll][number as usize % 4], label),
            7 => page.portrait("seer"),
            8 => page.at_bottom(),
            9 => page.below(random.range(0.0..400.0)),
            _ => page.button(name, label),
        };
    }
    (0..random.below(4)).fold(page, |page, number| page.footer(&format!("footer {number}"), &words(random)))
}

fn assert_apart_within(outer: Rect, parts: &[Rect], case: &str) {
    for (at, a) in parts.iter().enumerate() {
        let is_inside = a.x >= outer.x && a.y >= outer.y && a.max().x <= outer.max().x && a.max().y <= outer.max().y;
        assert!(is_inside && a.width >= 0.0 && a.height >= 0.0, "{case}: {a:?} is not in {outer:?}");
        for b in &parts[..at] {
            let is_apart = a.max().x <= b.x || b.max().x <= a.x || a.max().y <= b.y || b.max().y <= a.y;
            assert!(is_apart, "{case}: {a:?} overlaps {b:?}");
        }
    }
}

/// A label's box, once its words are known to fit in it.
fn checked(label: &Label, ruler: &mut Ruler, case: &str) -> Rect {
    let size = ruler.measure_text(&label.text, label.size, Some(label.area.width));
    assert!(size.x <= label.area.width && size.y <= label.area.height, "{case}: {label:?} takes {size:?}");
    label.area
}

#[test]
fn every_part_of_any_page_has_a_place_of_its_own_on_the_screen() {
    let ruler = &mut Ruler::default();
    for seed in 0..1500 {
        let (page, screen) = (any_page(&mut Random::new(seed)), Vec2::from(SCREENS[seed as usize % SCREENS.len()]));
        let case = &format!("seed {seed} on {screen:?}");
        let layout = Layout::new(&page, screen, &mut |text, size, wrap| ruler.measure_text(text, size, wrap));
        let outer: Vec<Rect> = layout.hints.into_iter().chain([layout.panel]).collect();
        assert_apart_within(Rect::new(0.0, 0.0, screen.x, screen.y), &outer, case);

        let mut fixed: Vec<Rect> = [Some(layout.view), layout.bar, layout.portrait].into_iter().flatten().collect();
        fixed.extend(layout.title.iter().chain(&layout.status).map(|label| checked(label, ruler, case)));
        let mut rows = Vec::new();
        for (at, (widget, cell)) in page.widgets.iter().zip(&layout.cells).enumerate() {
            if widget.is_row() { &mut rows } else { &mut fixed }.push(cell.area);
            for right in [&cell.value, &cell.prompt] {
                let labels: Vec<Rect> = right.iter().chain([&cell.label]).map(|it| checked(it, ruler, case)).collect();
                assert_apart_within(cell.area, &labels, case);
            }
            for from in [0.0, layout.max_scroll] {
                assert!(layout.shows(&page, at, layout.reveal(&page, at, from)), "{case}: {at} cannot be seen");
            }
        }
        assert_apart_within(layout.panel, &fixed, case);
        assert_apart_within(Rect { height: layout.view.height + layout.max_scroll, ..layout.view }, &rows, case);
        assert!(layout.bar.is_none() || layout.view.height >= 3.0 * layout.line, "{case}: no room to read");

        for (area, is_pad) in layout.hints.into_iter().flat_map(|area| [(area, false), (area, true)]) {
            let measure = &mut |text: &str, size, wrap| ruler.measure_text(text, size, wrap);
            let items = hints::flow(&page, &|_| true, is_pad, area, &mut Typesetter { measure, percent: page.percent });
            let parts: Vec<Rect> = items.iter().flat_map(|it| [it.cap, checked(&it.label, ruler, case)]).collect();
            assert_apart_within(area, &parts, case);
        }
    }
}

fn pixels(menu: &Menu, page: &Page, (width, height): (u32, u32)) -> Vec<u32> {
    let (pack, mut store) = (Pack::default(), GroupStore::default());
    let mut frame = Frame::new(&mut store, pack.assets(), width, height);
    let theme = Theme::gilded(&mut frame);
    menu.draw(&mut frame, page, &theme);
    frame.finish();
    assert_eq!(store.take_problems(), [""; 0]);
    rushlight_cpu::reference::draw(store.buffer(), pack.assets().art().atlas)
}

#[test]
fn scrolling_changes_no_pixel_of_the_title_or_the_footer() {
    let mut play = Play::new("book");
    let before = pixels(&play.menu, &play.page(), (640, 360));
    play.tap(Key::PageDown);
    let after = pixels(&play.menu, &play.page(), (640, 360));
    let changed: Vec<usize> = (0..before.len()).filter(|&at| before[at] != after[at]).map(|at| at / 640).collect();
    let footer = play.area("back").unwrap().y as usize;
    // The title and its line end 8 + 12 + 16 + 9 pixels down.
    assert!(changed.len() > 10_000 && changed.iter().all(|row| (45..footer).contains(row)));
}

#[test]
fn larger_text_is_larger_in_both_scripts() {
    for label in ["Settings", "设置"] {
        let height = |percent| {
            let page = Page::new("").button("it", label).text_size(percent);
            Menu::default().area_of(&page, Vec2::new(640.0, 360.0), "it").unwrap().height
        };
        assert_eq!(height(125), height(100) + 4.0);
    }
}

#[test]
fn a_screen_too_small_for_anything_is_survived() {
    for (seed, size) in (0..40).zip([(1, 1), (30, 400), (400, 30), (90, 60)].into_iter().cycle()) {
        let (page, mut play, mut random) = (any_page(&mut Random::new(seed)), Play::new("any"), Random::new(seed));
        play.input.set_screen(Vec2::new(size.0 as f32, size.1 as f32));
        for key in [Key::Down, Key::Right, Key::PageDown, Key::Enter] {
            play.input.set(key, true);
            play.input.set_pointer(Vec2::new(random.range(0.0..90.0), random.range(0.0..60.0)));
            play.menu.update(&play.input, &page);
            play.input.advance();
        }
        assert!(play.menu.scroll >= 0.0);
        pixels(&play.menu, &Page { portrait: None, ..page }, size);
    }
}
