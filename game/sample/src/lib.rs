//! Rushlight's sample game. Run `rushlight dev`, change a number in here, and save.

mod camp;

use rushlight_api::prelude::*;

/// The whole state of the game.
#[derive(Default, Serialize, Deserialize)]
pub struct Sample {
    camp: camp::Camp,
}

impl Game for Sample {
    fn config() -> Config {
        Config::new().title("Rushlight").resolution(Resolution::Fixed(640, 360)).tick_rate(60).scenes(["camp"])
    }

    fn start(&mut self, _scene: &str, host: &mut Host) {
        self.camp = camp::Camp::new(&host.assets());
    }

    fn update(&mut self, input: &Input, host: &mut Host) {
        self.camp.update(input, &host.assets());
    }

    fn draw(&self, frame: &mut Frame) {
        self.camp.draw(frame);
    }
}

export_game!(Sample);
