//! The player's command line. It is read with lexopt, since clap would be a tenth of the program and of its build.

use crate::Options;
use lexopt::prelude::*;

pub(super) const HELP: &str = "\
Options:
  --scene NAME        Start in this scene
  --character NAME    Play as this one of the game's characters
  --mod DIR           Use this mod: a folder, or an installed mod's name. Of several, the later wins
  --scaling NAME      How the game is enlarged to the window: integer, fit or stretch
  --backend NAME      What draws the frames: cpu or gl
  --present NAME      How the CPU's frames reach the window: auto, gl, shared or plain
  --simd NAME         The rasterizer's instructions: scalar, sse2, avx2 or neon
  --threads N         The rasterizer's threads
  --settings-dir DIR  Keep settings.json in this folder
  --progress-dir DIR  Keep progress.json in this folder
  --record FILE       Record the run into this file
  --log FILE          Append events to this file, one JSON object a line
  --headless          Run without a window, as fast as possible
  --ticks N           Stop after N ticks
  -h, --help          Print this

Keys: Alt+Enter fullscreen, F8 save a recording, F9 back end, F10 scaling, F12 screenshot.";

/// Sets `options` from `parser`. Returns whether to play, rather than to print the help.
pub(super) fn read(mut parser: lexopt::Parser, options: &mut Options) -> Result<bool, lexopt::Error> {
    while let Some(argument) = parser.next()? {
        match argument {
            Long("scene") => options.scene = Some(parser.value()?.string()?),
            Long("character") => options.character = Some(parser.value()?.string()?),
            Long("mod") => options.mods.push(parser.value()?.into()),
            Long("scaling") => options.scaling = Some(parser.value()?.parse()?),
            Long("backend") => options.backend = Some(parser.value()?.parse()?),
            Long("present") => options.presenter = parser.value()?.parse()?,
            Long("simd") => options.simd = Some(parser.value()?.parse()?),
            Long("threads") => options.threads = Some(parser.value()?.parse_with(threads)?),
            Long("settings-dir") => options.settings_dir = Some(parser.value()?.into()),
            Long("progress-dir") => options.progress_dir = Some(parser.value()?.into()),
            Long("record") => options.record = Some(parser.value()?.into()),
            Long("log") => options.log = Some(parser.value()?.into()),
            Long("headless") => options.headless = true,
            Long("ticks") => options.ticks = Some(parser.value()?.parse()?),
            Short('h') | Long("help") => return Ok(false),
            _ => return Err(argument.unexpected()),
        }
    }
    Ok(true)
}

fn threads(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|threads| (1..=1024).contains(threads)).ok_or("give 1 to 1024 threads")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Options, String> {
        let mut options = Options::default();
        read(lexopt::Parser::from_args(line.split(' ')), &mut options).map(|_| options).map_err(|e| e.to_string())
    }

    #[test]
    fn every_flag_in_the_help_is_known() {
        for flag in HELP.split_whitespace().filter(|word| word.starts_with("--")) {
            assert!(parse(flag).err().is_none_or(|error| error.starts_with("missing argument")), "{flag}");
        }
    }

    #[test]
    fn values_are_read_or_refused() {
        let options = parse("--mod a --ticks=3 --mod b --headless --threads 2").unwrap();
        assert_eq!((options.mods, options.ticks), (vec!["a".into(), "b".into()], Some(3)));
        assert_eq!((options.headless, options.threads), (true, Some(2)));
        for (wrong, named) in [("--threads 0", "1 to 1024"), ("--backend metal", "cpu"), ("--game a", "--game")] {
            assert!(parse(wrong).unwrap_err().contains(named), "{wrong}");
        }
    }
}
