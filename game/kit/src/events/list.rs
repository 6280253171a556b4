//! Plain lists of commands, one a line.

use super::Value;
use super::call::Call;
use super::program::{Program, Step};

const MAX_BYTES: usize = 1 << 20;

pub(super) struct List {
    /// Each command, and the result that its `when` asks for.
    lines: std::vec::IntoIter<(Option<Value>, Call)>,
    /// The latest result that was not nil.
    result: Value,
}

impl List {
    /// Reads all of it first, so that a slip in a branch that is seldom taken shows at once.
    pub fn parse(name: &str, text: &str, commands: &[String]) -> Result<Self, String> {
        if text.len() > MAX_BYTES {
            return Err(format!("{name}:1: the list is over 1 MiB; split it"));
        }
        let mut lines = Vec::new();
        for (number, line) in text.trim_start_matches('\u{feff}').replace("\r\n", "\n").split(['\n', '\r']).enumerate()
        {
            let place = format!("{name}:{}", number + 1);
            let fail = |why: &str| format!("{place}: {why}");
            let mut words = words(line).map_err(fail)?.into_iter();
            let lower = |word: Option<Value>| word.map(|word| word.text().unwrap_or_default().to_lowercase());
            let Some(mut command) = lower(words.next()) else { continue };
            let mut when = None;
            if command == "when" {
                when = words.next();
                command = lower(words.next()).ok_or_else(|| fail("write `when`, a value and then a command"))?;
            }
            if command != "stop" && !commands.contains(&command) {
                let command: String = command.chars().take(40).collect();
                return Err(fail(&format!("`{command}` is no command; use one of {}", commands.join(", "))));
            }
            lines.push((when, Call::new(command, words.collect(), place)?));
        }
        Ok(Self { lines: lines.into_iter(), result: Value::Nil })
    }
}

impl Program for List {
    fn step(&mut self, result: &Value, _: &rushlight_api::Assets) -> Step {
        if *result != Value::Nil {
            self.result = result.clone();
        }
        let next = self.lines.find(|(when, _)| when.as_ref().is_none_or(|when| *when == self.result));
        Ok(next.map(|line| line.1).filter(|call| call.name != "stop"))
    }
}

fn words(line: &str) -> Result<Vec<Value>, &'static str> {
    let (mut words, mut rest) = (Vec::new(), line.trim_start());
    while !rest.is_empty() && !rest.starts_with('#') {
        let (word, after) = match rest.strip_prefix('"') {
            Some(inside) => quoted(inside)?,
            None => {
                let (word, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
                (bare(word), after)
            }
        };
        words.push(word);
        rest = after.trim_start();
    }
    Ok(words)
}

fn quoted(inside: &str) -> Result<(Value, &str), &'static str> {
    let (mut text, mut characters) = (String::new(), inside.chars());
    loop {
        match characters.next().ok_or("a quote is not closed; end the text with \" on the same line")? {
            '"' => return Ok((Value::Text(text), characters.as_str())),
            '\\' => text.push(match characters.next() {
                Some('n') => '\n',
                Some(character @ ('"' | '\\')) => character,
                _ => return Err("in quotes, \\ must be followed by n, \" or another \\"),
            }),
            character => text.push(character),
        }
    }
}

fn bare(word: &str) -> Value {
    let hex = word.strip_prefix("0x").and_then(|digits| u32::from_str_radix(digits, 16).ok()).map(f64::from);
    match word.to_lowercase().as_str() {
        "nil" => Value::Nil,
        "true" => true.into(),
        "false" => false.into(),
        _ => hex.or(word.parse().ok()).filter(|number| number.is_finite()).map_or(word.into(), Value::Number),
    }
}
