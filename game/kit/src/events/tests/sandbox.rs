use super::*;

/// What the body of a function returns in the sandbox, as text.
fn result(body: &str) -> String {
    let stage = Stage::lua(&format!("say(tostring((function() {body} end)()))"));
    stage.events.line().or(stage.events.error()).unwrap().into()
}

#[test]
fn nothing_reaches_files_processes_the_clock_or_the_collector() {
    let names = "io os debug package load loadfile dofile collectgarbage warn";
    let code =
        format!("for name in ('{names}'):gmatch('%a+') do if _G[name] then return name end end return ('').dump");
    assert_eq!(result(&code), "nil");
    for meta in ["__gc = function() while true do end end", "__mode = 'k'"] {
        assert!(result(&format!("setmetatable({{}}, {{ {meta} }})")).contains("no __gc and no weak tables"));
    }
}

#[test]
fn keys_come_in_a_fixed_order_and_no_address_shows() {
    for walk in ["pairs(t)", "next, t"] {
        let code = format!(
            "local t, s = {{ 7, 8, z = 1, b = 1, ab = 1, [-1.5] = 1, [10] = 1,
                [true] = 1, [false] = 1, [{{}}] = 1 }}, ''
            for key in {walk} do s, t[key], t.b = s .. tostring(key) .. ' ', nil, nil end return s"
        );
        assert_eq!(result(&code), "-1.5 1 2 10 ab z false true table ");
    }
    assert!(result("pairs({ [{}] = 1, [{}] = 2 })").contains("no fixed order"));
    let code = "return ('%s %s %s %%p'):format({}, say, setmetatable({}, { __tostring = function() return 'me' end }))";
    assert_eq!(result(code), "table function me %p");
    assert!(result("return ('%-9p'):format('a')").contains("would give an address"));
}

#[test]
fn numbers_are_seeded_and_portable() {
    let mut random = Random::new(5);
    random.bits();
    assert_eq!(result("math.randomseed(5) return math.random(6)"), (1 + (random.bits() >> 1) % 6).to_string());
    let [first, second] = [1, 2].map(|seed| {
        let mut stage =
            Stage { input: Input::new(10, seed), ..Stage::new(&[("scripts/a.lua", "set('n', math.random())")]) };
        stage.events.start("a");
        stage.tick();
        stage.events.story.get("n").number().unwrap()
    });
    assert!(first != second && (0.0..1.0).contains(&first));

    let stage = Stage::lua("set('sin', math.sin(1)) set('pow', 2 ^ 0.3)");
    let expected = [rushlight_api::math::sin(1.0), rushlight_api::math::pow(2.0, 0.3)].map(|x| f64::from(x).into());
    assert_eq!(["sin", "pow"].map(|name| stage.events.story.get(name)), expected);
}

/// The parts of the library that the sandbox replaces, against the real ones.
#[test]
fn the_library_agrees_with_plain_lua() {
    let code = r##"
        local out, state = {}, SEED
        local function below(n) state = (state * 1103515245 + 12345) % 2147483648 return state // 65536 % n + 1 end
        local function some(parts, most)
            local text = ""
            for _ = 2, below(most) do text = text .. parts[below(#parts)] end
            return text
        end
        local function note(fine, ...)
            local all = table.pack(...)
            for at = 1, all.n do all[at] = tostring(all[at]) end
            out[#out + 1] = fine and table.concat(all, ",") or "!"
        end
        local items = { "a", "b", ".", "%a", "%S", "[ab]", "[^a-b]", "[]%d]", "*", "+", "-", "?", "(", ")", "()",
            "(a*)", "(.-)", "%1", "^", "$", "%b()", "%f[%w]", "%", "[" }
        for _ = 1, 100 do
            local text, pattern = some({ "a", "a", "b", "1", " ", "(", ")", "]" }, 9), some(items, 5)
            note(pcall(string.find, text, pattern, below(9) - 4))
            note(pcall(string.match, text, pattern))
            note(pcall(string.gsub, text, pattern, below(2) == 1 and "<%1%%%0>" or { a = 1 }, below(4)))
            note(pcall(function()
                local all = ""
                for a in text:gmatch(pattern) do all = all .. a .. ";" end
                return all
            end))
        end
        local list = {}
        for n = 1, 37 do table.insert(list, below(n), below(50)) end
        note(true, table.remove(list), table.remove(list, 3), table.remove({}), table.unpack(list))
        table.sort(list, function(a, b) return a > b end)
        note(true, table.unpack(list))
        note(true, -2^2, 2^3^2, 2^-1, 10^15, "3"^2, 9^.5, "a^b", '\'^', [=[]]^]=]) --[[ ' ]] note(true, 2^2) -- " ^
        note(xpcall(error, function(problem) return problem .. "!" end, "x"))
        return table.concat(out, "|")"##;
    for seed in 1..=8 {
        let code = code.replace("SEED", &seed.to_string());
        let expected: String = mlua::Lua::new().load(&code).eval().unwrap();
        assert_eq!(result(&code), expected);
    }
}

#[test]
fn sorting_keeps_equal_items_in_order() {
    let code = "local t = {} for n = 1, 300 do t[n] = n end
        table.sort(t, function(a, b) return a % 3 < b % 3 end) return table.concat(t, ', ')";
    let mut expected: Vec<i32> = (1..=300).collect();
    expected.sort_by_key(|n| n % 3);
    assert_eq!(format!("[{}]", result(code)), format!("{expected:?}"));
}

fn assert_stopped(budget: &str, codes: &[&str]) {
    for code in codes {
        let stage = Stage::lua(&format!("\n{code}\nset_flag('escaped')"));
        let error = stage.events.error().unwrap_or_default();
        assert!(
            error.starts_with(&format!("scripts/a.lua:2: the script has used its budget of {budget}")),
            "{code}: {error}"
        );
        assert!(!stage.events.story.flag("escaped"));
    }
}

#[test]
fn endless_work_is_stopped_wherever_it_hides() {
    assert_stopped(
        "2000000 steps",
        &[
            "while true do pcall(function() while true do end end) end",
            "local function spin() while true do end end xpcall(spin, spin)",
            "local function spin() return spin() end coroutine.resume(coroutine.create(spin))",
            "pcall(function() local x <close> = setmetatable({}, { __close = function() repeat until false end }) end)",
            "pcall(string.find, ('a'):rep(40), ('a*'):rep(40) .. 'b')",
            "(('a'):rep(1e6)):find(('a'):rep(5e5) .. 'b', 1, true)",
            "table.move({}, 1, 1e15, 2)",
            "local digits = ('1'):rep(4e5) while true do local _ = digits + 1 end",
            "table.insert(setmetatable({}, { __len = function() return 1 << 50 end }), 1, 1)",
        ],
    );
    assert_eq!(result("return #string.rep('', 1e15)"), "0");
}

#[test]
fn work_on_long_strings_is_charged_by_their_length() {
    let long = "local a, b = '0.' .. ('1'):rep(2e5), '0.' .. ('1'):rep(2e5)";
    let calls =
        ["math.floor(a)", "math.sin(a)", "2 ^ a", "('%f'):format(a)", "pcall(string.sub, '', a)", "a:byte(1, -1)"];
    for call in calls {
        assert_stopped("2000000 steps", &[&format!("{long} for _ = 1, 100 do local _ = {call} end")]);
    }
    let literals = format!("local a, b = '{0}a', '{0}b'", "1".repeat(200_000));
    for strings in [long, &literals] {
        assert_stopped("2000000 steps", &[&format!("{strings} for _ = 1, 60000 do local _ = a < b end")]);
    }
    let by_bytes = "local s, n = ('a'):rep(1e4), 0 for at = 1, #s do n = n + s:byte(at) end return n";
    assert_eq!(result(by_bytes), "970000");
    assert!(result("math.floor({})").starts_with("scripts/a.lua:1: bad argument #1 to 'floor'"));
}

#[test]
fn runaway_allocation_is_stopped_wherever_it_hides() {
    assert_stopped(
        "8 MiB",
        &[
            "local s = 'a' while true do s = s .. s end",
            "while true do pcall(string.rep, 'a', 1e9) end",
            "coroutine.wrap(function() local t = {} while true do t[#t + 1] = ('a'):rep(1000) end end)()",
            "local s = ('a'):rep(1e6) while true do local garbage = s .. s end",
        ],
    );
    assert_stopped(
        "",
        &["local function deep() return 1 + deep() end pcall(deep)", "local t = {} while true do t = { t } end"],
    );
    let nested = result("local function deep() return coroutine.wrap(deep)() end deep()");
    assert!(nested.starts_with("scripts/a.lua:1: ") && nested.contains("stack overflow"), "{nested}");
    assert!(result(&"(".repeat(10_000)).starts_with("scripts/a.lua:1: "));
}
