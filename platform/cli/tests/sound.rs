//! Sound: in a capture's file, through a real sound server, and with no device.

use crate::program::Desk;

#[test]
fn a_capture_writes_the_same_mix_every_time() {
    let desk = Desk::new();
    desk.write("walk.json", r#"{"scene": "camp", "ticks": 60, "tick_rate": 30, "input": [{"to": 59, "keys": ["D"]}]}"#);
    let [first, second] = ["first", "second"].map(|out| {
        assert_eq!(desk.run(&format!("capture walk.json --out {out}"), 0), "");
        let mut file = hound::WavReader::open(desk.path(out).join("sound.wav")).unwrap();
        assert_eq!((file.spec().sample_rate, file.spec().channels, file.duration()), (48_000, 2, 96_000));
        file.samples().map(Result::unwrap).collect::<Vec<i16>>()
    });
    assert!(first == second);
    assert!(first.iter().any(|sample| (1000..i16::MAX).contains(sample)), "the camp should be heard");
}

#[cfg(target_os = "linux")]
mod device {
    use crate::fixture::{block, with_line, write_crate};
    use crate::program::Desk;
    use std::fs::{self, File};
    use std::process::{Child, Command, Stdio};
    use std::time::{Duration, Instant};
    use tempfile::TempDir;

    const RATE: usize = 48_000;

    /// The length of a loop whose samples count up from 1, so that a lost, late or repeated one shows.
    const LAP: i16 = 30_000;

    /// A process that ends with the test.
    struct Helper(Child);

    impl Drop for Helper {
        fn drop(&mut self) {
            let _ = self.0.kill();
            let _ = self.0.wait();
        }
    }

    /// A PulseAudio server of our own, with a null sink that is being recorded.
    struct Server {
        _processes: [Helper; 2],
        /// Not a desk, since the path of a socket must be short.
        folder: TempDir,
    }

    impl Server {
        fn start() -> Self {
            let folder = tempfile::tempdir().unwrap();
            let (socket, format) = (folder.path().join("socket"), "format=s16le rate=48000 channels=2");
            let spawn = |program: &str, arguments: &[&str], output: &str| {
                let mut command = Command::new(program);
                command.args(arguments).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
                command.env("HOME", folder.path()).env("XDG_RUNTIME_DIR", folder.path());
                command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:").env("DBUS_SYSTEM_BUS_ADDRESS", "disabled:");
                command.stdout(File::create(folder.path().join(output)).unwrap()).stdin(Stdio::null());
                Helper(command.spawn().expect("this test needs pulseaudio, pulseaudio-utils and libasound2-plugins"))
            };
            let sink = format!("--load=module-null-sink sink_name=ear norewinds=1 {format}");
            let door = format!("--load=module-native-protocol-unix auth-anonymous=1 socket={}", socket.display());
            let options = ["-n", "--exit-idle-time=-1", "--disable-shm", "--realtime=no", "--log-level=error"];
            let server = spawn("pulseaudio", &[&options[..], &[&sink, &door]].concat(), "server.txt");
            wait_until("the server's socket", || socket.exists());

            let address = format!("unix:{}", socket.display());
            let options = ["-s", &address, "-d", "ear.monitor", "--format=s16le", "--rate=48000", "--latency-msec=50"];
            let recorder = spawn("parec", &options, "heard.raw");
            fs::write(folder.path().join("alsa.conf"), format!("pcm.default {{ type pulse server \"{address}\" }}"))
                .unwrap();
            Self { _processes: [recorder, server], folder }
        }

        fn heard(&self) -> Vec<[i16; 2]> {
            let bytes = fs::read(self.folder.path().join("heard.raw")).unwrap();
            let frame = |&[a, b, c, d]: &[u8; 4]| [i16::from_le_bytes([a, b]), i16::from_le_bytes([c, d])];
            bytes.as_chunks().0.iter().map(frame).collect()
        }

        /// Waits until `version` of the game has been heard for half a second, and returns all that has been heard.
        fn hear(&self, version: i16) -> Vec<[i16; 2]> {
            let count = || self.heard().iter().filter(|frame| frame[1] == 100 * version).count();
            wait_until("the game's sound", || count() > RATE / 2);
            self.heard()
        }
    }

    fn wait_until(what: &str, is_done: impl Fn() -> bool) {
        let began = Instant::now();
        while !is_done() {
            assert!(began.elapsed().as_secs() < 30, "no sign of {what}");
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    fn write_wave(desk: &Desk, name: &str, samples: impl IntoIterator<Item = i16>) {
        let sample_format = hound::SampleFormat::Int;
        let spec = hound::WavSpec { channels: 1, sample_rate: RATE as u32, bits_per_sample: 16, sample_format };
        let mut file = hound::WavWriter::create(desk.path(name), spec).unwrap();
        samples.into_iter().for_each(|sample| file.write_sample(sample).unwrap());
        file.finalize().unwrap();
    }

    /// A game that counts on the left, and tells its version on the right.
    fn source(version: i16) -> String {
        with_line(&format!(
            r#"host.play_music("count").pan(-1.0).fade(0.0);
            host.loop_sound("mark").pan(1.0).volume({version}.0 / 16.0).fade(0.0);
            if self.block_width == 6.0 {{ host.quit() }}"#
        ))
    }

    #[test]
    #[ignore = "needs an X server and PulseAudio"]
    fn sound_plays_through_a_reload_without_a_gap() {
        let (desk, server) = (Desk::new(), Server::start());
        write_crate(&desk, "sounding", &source(1));
        write_wave(&desk, "game/data/count.wav", 1..=LAP);
        write_wave(&desk, "game/data/mark.wav", [1600; 100]);
        let mut command = desk.command("dev game");
        command.env("ALSA_CONFIG_PATH", server.folder.path().join("alsa.conf"));
        command.env("PULSE_COOKIE", server.folder.path().join("cookie"));
        let mut dev = desk.spawn_command(command);
        dev.wait_for("sound_opened");
        let mut before = server.hear(1).len();

        // A busy machine can starve any thread now and then, but a gap that the reload made would be in every try.
        let is_gapless = (2..=12).any(|version| {
            desk.write("game/src/lib.rs", source(version));
            dev.wait_for("reloaded");
            let heard = server.hear(version);
            let heard = &heard[std::mem::replace(&mut before, heard.len())..];
            let gaps = heard.windows(2).filter(|pair| pair[1][0] != pair[0][0] % LAP + 1).count();
            println!("{} frames from the edit to after the reload, {gaps} out of place", heard.len());
            gaps == 0 && heard[0][1] == 100 * (version - 1)
        });
        desk.write("game/data/block.png", block(6));
        let closed = dev.wait_for("sound_closed");
        println!("{} ms of latency, {} underruns", closed["latency_ms"], closed["underruns"]);
        assert!(is_gapless, "{}", dev.stderr());
    }

    #[test]
    #[ignore = "needs an X server"]
    fn with_no_device_the_game_runs_and_says_so_once() {
        let desk = Desk::new();
        desk.write("alsa.conf", "");
        // Long enough for a second look for a device.
        let mut command = desk.command("--scene camp --ticks 150");
        command.env("ALSA_CONFIG_PATH", desk.path("alsa.conf"));
        let mut game = desk.spawn_command(command);
        assert_eq!(game.finish()["tick"], 150);
        let said = game.stderr();
        assert_eq!(said.matches("rushlight: playing without sound: ").count(), 1, "{said}");
        assert!(!said.contains("ALSA lib"), "{said}");
    }
}
