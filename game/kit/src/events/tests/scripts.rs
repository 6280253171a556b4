use super::*;

impl Stage {
    pub fn lua(code: &str) -> Self {
        let mut stage = Self::new(&[("scripts/a.lua", code)]);
        stage.events.start("scripts/a.lua");
        stage.tick();
        stage
    }

    fn edit(&mut self, code: &str) {
        self.pack = bake(&[("scripts/a.lua", code)]);
        self.tick();
    }
}

#[test]
fn a_script_plays_the_same_whether_or_not_its_vm_is_kept() {
    let code = r#"
        local common = require("common")
        assert(common == require("scripts/common.lua"))
        Sound("ding") GIVE("coin", 3)
        local lines = coroutine.wrap(function()
            for n = 1, 2 do coroutine.yield(choose("Ann", "kneel", common.greet(n), { "a", "b" })) end
        end)
        set("replies", lines() .. lines())
        pcall(fade, 1, 0.3) animate("hero", "kneel") move("hero", 1, 1)
        while take("coin") do add("luck", math.random(1000)) wait(0.1) end
        set("won", battle("ford") and double(21))
        for n = 1, 1e9 do
            for _ = 1, 150000 do end
            set("rounds", n) wait(0)
        end"#;
    let files =
        [("scripts/a.lua", code), ("scripts/common.lua", "return { greet = function(n) return 'Hi ' .. n end }")];
    let [mut kept, mut lost] = [false, true].map(|forgets| Stage { forgets, ..Stage::new(&files) });
    for stage in [&mut kept, &mut lost] {
        stage.events.start("a");
    }
    for tick in 0..30 {
        let button = ["reply-2", "", "reply-1"][tick % 3];
        assert_eq!(kept.press(button), lost.press(button));
        assert!(kept.events == lost.events, "tick {tick}");
        if kept.events.error().is_some() {
            break;
        }
    }
    let story = &lost.events.story;
    assert_eq!([story.get("replies"), story.get("won")], ["12".into(), 42.into()]);
    assert_eq!((lost.sounds, story.count("coin"), &lost.orders), (1, 0, &kept.orders));
    assert!(lost.events.error().unwrap().starts_with("scripts/a.lua:13: the script has used its budget"));
}

#[test]
fn a_rewind_lands_on_its_line_and_can_take_another_branch() {
    let mut stage = Stage::lua("say('one') say('reply ' .. choose(nil, nil, 'two', 'a', 'b'))");
    stage.press("next");
    let earlier = stage.events.clone();
    assert_eq!(stage.press("reply-1"), Some("reply 1"));
    stage.events = earlier;
    assert_eq!(stage.press("reply-3"), Some("two"));
    assert_eq!(stage.press("reply-2"), Some("reply 2"));
}

#[test]
fn an_edit_keeps_the_place_and_repeats_no_effect() {
    const ASK: &str = "local n = choose(nil, nil, 'q', 'x', 'y')";
    for (edited, line) in [
        (format!("give('k') say('a') {ASK} say('B' .. n) say('c')"), Some("B2")),
        ("give('k') say('A') local n = choose(nil, nil, 'Q', 'X', 'Y') say('B' .. n) say('C')".into(), Some("B2")),
        (format!("give('k') say('new') say('a') {ASK} say('b' .. n) say('c')"), Some("b2")),
        (format!("give('k') say('a') {ASK} give('k') say('1') say('2') say('b' .. n) say('c')"), Some("b2")),
        (format!("{ASK} say('b' .. n) say('c')"), Some("b2")),
        (format!("give('k') say('a') {ASK} say('c')"), Some("c")),
        (format!("give('k') say('a') {ASK} say('b' .. n) error('later')"), Some("b2")),
        (format!("give('k') say('a') {ASK} choose(nil, nil, 'new', 'x') say('b' .. n)"), Some("new")),
        ("give('k') say('a') local n = choose(nil, nil, 'q', 'x') say('b' .. n)".into(), Some("q")),
        (format!("give('k') say('a') {ASK}"), None),
    ] {
        for forgets in [false, true] {
            let mut stage =
                Stage { forgets, ..Stage::lua(&format!("give('k') say('a') {ASK} say('b' .. n) say('c')")) };
            stage.press("next");
            assert_eq!(stage.press("reply-2"), Some("b2"));
            stage.edit(&edited);
            stage.tick();
            let events = &stage.events;
            assert_eq!((events.line(), events.error(), events.story.count("k")), (line, None, 1), "{edited}");
        }
    }
}

#[test]
fn the_log_is_bounded_and_a_jump_starts_a_new_one() {
    let stage = Stage::lua("\nwhile not flag('go') do end");
    assert!(stage.events.error().unwrap().starts_with("scripts/a.lua:2: the script has used its budget of 4096"));
    assert!(Stage::lua("jump('a')").events.error().unwrap().starts_with("scripts/a.lua:1: scripts have jumped"));

    let mut stage = Stage::lua("for _ = 1, 100 do add('n', 1) end wait(0) jump('a')");
    (0..49).for_each(|_| stage.tick());
    assert_eq!((stage.events.story.get("n"), stage.events.error()), (5000.into(), None));
}

#[test]
fn an_error_has_its_file_and_line_and_the_next_script_runs() {
    for (code, start) in [
        ("\nsay('a'", "a.lua:2: ')' expected"),
        ("\n\nsya('a')", "a.lua:3: attempt to call a nil value (global 'sya')"),
        ("local function f()\nreturn 5\nend\nsay(f())", "a.lua:4: argument 1 of say"),
        ("\nsay(say)", "a.lua:2: a command takes only"),
        ("\nset('bag', {})", "a.lua:2: a variable holds a number"),
        ("\ngive('coin', { count = 3 })", "a.lua:2: a command takes no table with named fields"),
        ("\nwait(0/0)", "a.lua:2: a command takes only"),
        ("\nsay(('a'):rep(1e5))", "a.lua:2: `say` has more than"),
        ("\nerror({})", "a.lua:2: error without text"),
        ("\nerror('mine', 0)", "a.lua:2: mine"),
        ("\nstring.rep()", "a.lua:2: bad argument"),
        ("\nmath.sin({})", "a.lua:2: bad argument"),
        ("\nrequire('../secret')", "a.lua:2: data/ has no script `../secret.lua`"),
        ("require('b').f()", "b.lua:2: attempt to index"),
        ("require('c')", "c.lua:1: `scripts/c.lua` requires itself"),
    ] {
        let shared = "return { f = function()\nreturn nothing.x end }";
        let mut stage =
            Stage::new(&[("scripts/a.lua", code), ("scripts/b.lua", shared), ("scripts/c.lua", "require 'c'")]);
        stage.events.start("a");
        stage.tick();
        let error = stage.events.error().unwrap();
        assert!(error.starts_with(&format!("scripts/{start}")), "{error}");
        assert!(!stage.events.is_running() && stage.events.page("Next").is_some());
        stage.events.start_list("list", "say Fine");
        assert_eq!((stage.press("").map(String::from), stage.events.error()), (Some("Fine".into()), None));
    }
}

#[test]
fn each_print_shows_once_even_before_an_error() {
    let pack = bake(&[("scripts/a.lua", "print('a', 1, nil, {}) say('x')\nprint() say('y')\nprint('c') error('z')")]);
    for forgets in [false, true] {
        let (mut run, mut printed) = (Run::new(Source::File("a".into())), Vec::new());
        for tick in 0..5 {
            if forgets {
                run = run.clone();
            }
            let advanced = run.advance(&["say".into()], &Story::default(), &pack.assets(), &mut printed);
            assert_eq!(advanced.is_err(), tick == 4);
            if tick % 2 == 1 {
                run.finish(Value::Nil);
            }
        }
        let printed: Vec<_> = printed.iter().map(|line| format!("{}:{} {}", line.file, line.line, line.text)).collect();
        assert_eq!(printed, ["scripts/a.lua:1 a 1 nil table", "scripts/a.lua:2 ", "scripts/a.lua:3 c"]);
    }
}
