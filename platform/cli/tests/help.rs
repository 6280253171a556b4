//! The help, and what a mistyped command gets.

use crate::program::Desk;

fn help(arguments: &str) -> String {
    let output = Desk::new().command(arguments).output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn every_command_has_an_example_whose_flags_it_knows() {
    for command in ["play", "dev", "new", "upgrade", "capture", "replay", "view", "bake", "ship"] {
        let text = help(&format!("{command} --help"));
        let (options, examples) = text.split_once("\nExample").unwrap_or_else(|| panic!("{text}"));
        assert!(examples.contains(&format!("  rushlight {command}")), "{text}");
        for flag in examples.split_whitespace().filter(|word| word.starts_with("--")) {
            assert!(options.contains(flag), "{command} has no {flag}");
        }
    }
    assert!(help("--help").contains("Examples:"));
}

#[test]
fn a_mistyped_command_gets_a_suggestion() {
    let desk = Desk::new();
    for (typed, meant) in [("paly", "play"), ("captrue a.json --out b", "capture"), ("nwe a", "new"), ("Dev", "dev")] {
        let said = desk.run(typed, 2);
        assert!(said.contains(&format!("did you mean `rushlight {meant}`?")), "{said}");
    }
    assert!(desk.run("play --haedless", 2).contains("--headless"));
    assert!(desk.run("castle", 2).contains("there is no such folder"));
    // A folder may have any name.
    desk.write("paly/notes.txt", "");
    assert!(desk.run("paly", 2).contains("there is no game here"));
}
