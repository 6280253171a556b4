use super::*;
use crate::{Canvas, Event, Picture};
use rushlight_api::Key;
use rushlight_commands::Vec2;

fn encode(value: serde_json::Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(&value, &mut bytes).unwrap();
    bytes
}

fn key(name: &str) -> Step {
    Step::Key(encode(name.into()))
}

/// A struct as a game saves it, with no length.
fn fields(fields: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let inside = fields.iter().flat_map(|(name, value)| [encode((*name).into()), value.clone()].concat());
    [0xbf].into_iter().chain(inside).chain([0xff]).collect()
}

fn game(x: f32) -> Vec<u8> {
    let x = [&[0xfa][..], &x.to_be_bytes()].concat();
    fields(&[
        ("gold", encode(7.into())),
        ("awake", encode(true.into())),
        ("mood", encode(serde_json::json!({ "Angry": { "at": 3 } }))),
        ("hero", fields(&[("x", x), ("name", encode("Ash".into()))])),
    ])
}

#[derive(Default)]
struct Desk {
    inspector: Inspector,
    canvas: Canvas,
}

impl Desk {
    fn showing(state: Vec<u8>) -> Self {
        let mut desk = Self::default();
        desk.inspector.show(state, 0, 0);
        desk
    }

    fn act(&mut self, events: impl IntoIterator<Item = Event>) -> Vec<Edit> {
        events.into_iter().for_each(|event| self.canvas.send(event));
        let mut edits = Vec::new();
        while self.canvas.is_behind() {
            let panel = |ui: &mut Ui| ui.within(Rect::new(0.0, 0.0, 400.0, 500.0), |ui| self.inspector.panel(ui));
            edits.extend(self.canvas.paint([1280, 720], Picture::default(), panel));
        }
        edits
    }

    fn click(&mut self, x: f32, row: usize) -> Vec<Edit> {
        self.act([at(x, row), Event::Button(true), Event::Button(false)])
    }

    fn type_in(&mut self, row: usize, text: &str) -> Vec<Edit> {
        self.click(160.0, row);
        self.act(text.chars().map(Event::Text).chain([Event::Key(Key::Enter)]))
    }

    fn labels(&self) -> Vec<&str> {
        self.inspector.tree.rows.iter().map(|row| row.label.as_str()).collect()
    }
}

fn at(x: f32, row: usize) -> Event {
    Event::Pointer(Vec2::new(x, row as f32 * 22.0 + 11.0))
}

#[test]
fn previews_match_the_examples_of_rfc_8949() {
    let examples: [(&[u8], &str); 8] = [
        (b"\x1b\xff\xff\xff\xff\xff\xff\xff\xff", "18446744073709551615"),
        (b"\x3b\xff\xff\xff\xff\xff\xff\xff\xff", "-18446744073709551616"),
        (b"\x39\x03\xe7", "-1000"),
        (b"\xfa\x47\xc3\x50\x00", "100000"),
        (b"\x44\x01\x02\x03\x04", "4 bytes"),
        (b"\xa2\x01\x02\x03\x04", "{1: 2, 3: 4}"),
        (b"\x83\x01\x9f\x02\x03\xff\x82\x04\x05", "[1, [2, 3], [4, 5]]"),
        (b"\xbf\x61\x61\x01\x61\x62\x9f\x02\x03\xff\xff", "{a: 1, b: [2, 3]}"),
    ];
    for (bytes, text) in examples {
        let followed = [bytes, b"\x01"].concat();
        assert_eq!((preview(Node(&followed)).as_str(), Node(&followed).bytes()), (text, bytes));
    }
}

#[test]
fn each_kind_of_value_is_edited_at_its_path() {
    let mut desk = Desk::showing(game(1.5));
    let edit = |path: &[&str], value| [Edit { path: path.iter().map(|name| key(name)).collect(), value }];
    assert_eq!(desk.type_in(0, "1_000"), edit(&["gold"], Value::Natural(1000)));
    assert_eq!(desk.click(160.0, 1), edit(&["awake"], Value::Bool(false)));
    assert_eq!(desk.type_in(2, "Calm"), edit(&["mood"], Value::Text("Calm".into())));
    desk.click(20.0, 3);
    desk.click(20.0, 2);
    assert_eq!(desk.labels(), ["gold", "awake", "mood", "at", "hero", "x", "name"]);
    assert_eq!(desk.type_in(3, "-4"), edit(&["mood", "Angry", "at"], Value::Negative(-4)));
    assert_eq!(desk.type_in(6, "None"), edit(&["hero", "name"], Value::Text("None".into())));
    let drag = [at(364.0, 5), Event::Button(true), at(389.0, 5), Event::Button(false)];
    assert_eq!(desk.act(drag), edit(&["hero", "x"], Value::F32(1.75)));
    assert_eq!(desk.click(364.0, 5), []);
}

#[test]
fn text_that_is_no_number_is_refused() {
    let mut desk = Desk::showing(game(1.5));
    assert_eq!(desk.type_in(0, "1.5"), []);
    assert_eq!(desk.inspector.edited.1.as_deref(), Some("Not changed: \"1.5\" is not a whole number"));
    assert_eq!(Value::F32(0.0).retyped("1e39"), Err("an f32"));
    assert_eq!(Value::F32(0.0).retyped("-inf"), Ok(Value::F32(f32::NEG_INFINITY)));
}

#[test]
fn only_what_changed_is_lit() {
    let mut desk = Desk::showing(game(1.5));
    let lit = |desk: &Desk| Vec::from_iter((0..desk.labels().len()).filter(|&row| desk.inspector.is_lit(row)));
    desk.inspector.show(game(2.5), 1, 0);
    assert_eq!(lit(&desk), [3]);
    desk.click(20.0, 3);
    assert!(lit(&desk).is_empty());
    desk.inspector.show(game(3.5), 2, 0);
    assert_eq!(lit(&desk), [4]);
    (3..40).for_each(|tick| desk.inspector.show(game(3.5), tick, 0));
    assert!(lit(&desk).is_empty());
}

#[test]
fn a_long_list_unfolds_in_ranges() {
    let mut desk = Desk::showing(encode((0..100_000).map(|index| index * 3).collect()));
    assert_eq!((desk.labels().len(), desk.labels()[9]), (10, "[90000..100000]"));
    desk.click(20.0, 9);
    desk.click(20.0, 11);
    assert_eq!((desk.labels().len(), desk.labels()[11]), (210, "[90100..90200]"));
    let tree = &desk.inspector.tree;
    let row = &tree.rows[14];
    assert_eq!((tree.name(row), preview(tree.node(row))), ("[90102]".into(), "270306".into()));
    assert_eq!(tree.path(row), [Step::Index(90_102)]);
}

#[test]
fn a_plot_follows_seeks_and_a_change_of_shape() {
    let mut desk = Desk::showing(game(0.0));
    desk.click(20.0, 3);
    desk.click(390.0, 4);
    let inspector = &mut desk.inspector;
    let end = |inspector: &Inspector| format!("{:?}", &inspector.pins.curve(0)[236..]);
    [2, 3, 4, 5, 6].into_iter().for_each(|tick| inspector.show(game(tick as f32), tick, 0));
    assert_eq!(end(inspector), "[3.0, 4.0, 5.0, 6.0]");
    inspector.show(game(2.0), 2, 0);
    assert_eq!(end(inspector), "[NaN, 0.0, 1.0, 2.0]");
    inspector.show(game(6.0), 6, 0);
    assert_eq!(end(inspector), "[3.0, 4.0, 5.0, 6.0]");

    // A new future from tick 2, in which a reload moves the field and another removes it.
    inspector.show(game(2.0), 2, 0);
    inspector.show(fields(&[("hero", fields(&[("y", encode(1.into())), ("x", encode(20.into()))]))]), 4, 1);
    inspector.show(fields(&[]), 5, 1);
    assert_eq!(end(inspector), "[2.0, 11.0, 20.0, NaN]");
}

#[test]
fn damaged_and_endless_states_still_draw() {
    let whole = game(1.5);
    let cut = (0..whole.len()).map(|length| whole[..length].to_vec());
    let spoiled = (0..whole.len()).flat_map(|at| [0x9b, 0xbf, 0xc7, 0xff].map(|byte| (at, byte)));
    let spoiled = spoiled.map(|(at, byte)| [&whole[..at], &[byte], &whole[at + 1..]].concat());
    for state in cut.chain(spoiled).chain([0x81, 0x9f, 0xa1, 0xbf, 0xc7].map(|byte| vec![byte; 100_000])) {
        let mut desk = Desk::showing(state);
        (0..4).rev().for_each(|row| assert_eq!(desk.click(8.0, row), []));
    }
}
