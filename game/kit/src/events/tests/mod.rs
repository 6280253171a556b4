mod lists;
#[cfg(feature = "lua")]
mod sandbox;
#[cfg(feature = "lua")]
mod scripts;

use super::*;
use rushlight_api::pack::Pack;
use std::fs;

/// Bakes `files`, with a grey palette, a sound `ding` and a sprite `kneel` of three frames.
fn bake(files: &[(&str, &str)]) -> Pack {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    fs::create_dir(folder.path().join("scripts")).unwrap();
    write("palette.gpl", b"GIMP Palette\n0 0 0\n128 128 128\n255 255 255\n");
    write("kneel.toml", b"version = 1\nframe = [1, 1]\nframes = 3\n");
    let sheet = png::Encoder::new(fs::File::create(folder.path().join("kneel.png")).unwrap(), 3, 1);
    sheet.write_header().unwrap().write_image_data(&[255; 3]).unwrap();
    write(
        "ding.wav",
        b"RIFF(\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x80\xbb\0\0\0\x77\x01\0\x02\0\x10\0data\x04\0\0\0\0\x10\0\x10",
    );
    files.iter().for_each(|(name, text)| write(name, text.as_bytes()));
    rushlight_bake::bake(folder.path()).unwrap().into_pack()
}

/// A game of ten ticks a second, which wins every battle and whose own command `Double` doubles.
struct Stage {
    pack: Pack,
    events: Events,
    input: Input,
    /// Whether the state goes through a file before every tick, as in a reload, a rewind or a save.
    forgets: bool,
    orders: Vec<Order>,
    sounds: usize,
}

impl Stage {
    fn new(files: &[(&str, &str)]) -> Self {
        let (events, input) = (Events::default(), Input::new(10, 7));
        Self { pack: bake(files), events, input, forgets: false, orders: Vec::new(), sounds: 0 }
    }

    fn list(text: &str) -> Self {
        let mut stage = Self::new(&[]);
        stage.events.start_list("list", text);
        stage.tick();
        stage
    }

    fn tick(&mut self) {
        if self.forgets {
            self.events = serde_json::from_str(&serde_json::to_string(&self.events).unwrap()).unwrap();
        }
        let mut host = Host::new(self.pack.assets());
        self.events.update(&self.input, &mut host, &["Double"]);
        while let Some(order) = self.events.next_order(&mut host) {
            match &order {
                Order::Own { arguments, .. } => self.events.finish(2.0 * arguments[0].number().unwrap_or(0.0)),
                Order::Battle(_) => self.events.finish(true),
                Order::Move { actor, .. } if actor == "nobody" => self.events.fail("there is no such actor"),
                Order::Move { .. } if !self.orders.contains(&order) => {}
                _ => self.events.finish(()),
            }
            self.orders.push(order);
        }
        self.sounds += host.requests().len();
        self.input.advance();
    }

    fn press(&mut self, button: &str) -> Option<&str> {
        self.events.press(button);
        self.tick();
        self.events.line()
    }
}
