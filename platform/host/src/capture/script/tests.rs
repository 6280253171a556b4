use super::span::KeyName;
use super::*;
use rushlight_api::Key;

#[test]
fn each_mistake_is_named() {
    for (fields, cause) in [
        (r#""tick": 1"#, "unknown field `tick`"),
        (r#""version": 2, "novel": 1"#, "has version 2"),
        (r#""tick_rate": 0"#, "`tick_rate` is 0"),
        (r#""shots": [3, 10]"#, "shots[1]: tick 10 is past the last, which is 9"),
        (r#""input": [{"keys": ["Spcae"]}]"#, r#"the nearest is "Space""#),
        (r#""input": [{"buttons": ["fourth"]}]"#, "unknown mouse button"),
        (r#""input": [{"from": 5, "to": 4}]"#, "input[0]: `from` (5) is after `to` (4)"),
        (r#""input": [{"pad": {"buttons": ["A"]}}]"#, r#"unknown pad button "A", expected one of south, east"#),
        (r#""input": [{"pad": {"left_stick": [0, 32767]}}]"#, "input[0]: a stick's axes go from -1 to 1"),
        (r#""input": [{"pad": {"left_trigger": -1}}]"#, "a trigger goes from 0 to 1"),
        (r#""input": [{"pad": [{}, {"number": 4}]}]"#, "there is no pad 4"),
        (r#""input": [{"pad": {"stick": [0, 1]}}]"#, "unknown field `stick`"),
        (r#""input": [{"pad": {"connected": false, "buttons": ["east"]}}]"#, "unplugged"),
        (r#""input": [{"pad": "south"}]"#, "expected a pad such as"),
        (r#""input": [{"route": {"points": [[1, 2]]}}]"#, "missing field `x`"),
        (r#""input": [{"route": {"x": "x", "y": "y", "points": []}}]"#, "no `points`"),
        (r#""input": [{"route": {"x": "x", "y": "y", "points": [[1, 2]], "within": 0}}]"#, "above 0"),
        (r#""input": [{"pointer": [1e99, 0]}]"#, "too large"),
        (r#""input": [{"motion": [0, 1e99]}]"#, "too large"),
        (r#""input": [{"text": "a\n"}]"#, "cannot type '\\n'"),
        (r#""input": [{"raw": {"9999": 1}}]"#, "no word 9999"),
        (r#""start": {"state": "?"}"#, "not a state in Base64"),
        (r#""changes": [{"tick": 1, "value": 2}]"#, "changes[0]: give either `path` or `tweak`"),
        (r#""changes": [{"tick": 10, "path": "x", "value": 2}]"#, "past the last"),
        (r#""expect": [{"path": "x"}]"#, "checks nothing"),
        (r#""expect": [{"path": "x", "to": 10, "min": 0}]"#, "past the last"),
        (r#""shots": [1,]"#, "not valid JSON"),
    ] {
        let error = Script::parse(format!(r#"{{"ticks": 10, {fields}}}"#).as_bytes()).unwrap_err();
        assert!(error.contains(cause), "{fields}: {error}");
    }
}

#[test]
fn files_saved_on_windows_are_read() {
    let text = "\u{feff}{\r\n\"ticks\": 7, \"scene\": \"caf\u{e9}\"}\r\n";
    for bytes in [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        assert_eq!(Script::parse(&bytes).unwrap().scene.as_deref(), Some("caf\u{e9}"));
    }
}

#[test]
fn keys_have_their_everyday_spellings() {
    let keys: Vec<KeyName> = serde_json::from_str(r#"["d", "1", "Esc", "Shift", "RightCtrl", "ArrowUp"]"#).unwrap();
    let expected = [Key::D, Key::Digit1, Key::Escape, Key::LeftShift, Key::RightControl, Key::Up];
    assert!(keys.iter().map(|key| key.0).eq(expected));
}
