//! Times bakes and rebakes: `cargo run --release -p rushlight-bake --example speed [DATA]`.
//!
//! It paints in a copy of the folder `DATA`, and then in folders of 2,000 and 20,000 generated sprites.

use rushlight_api::Random;
use rushlight_bake::Baker;
use std::error::Error;
use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use tempfile::TempDir;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const SIDE: i32 = 64;

fn main() -> Result {
    let data = std::env::args_os().nth(1).unwrap_or_else(|| "data".into());
    let (folder, mut pictures) = (TempDir::new()?, Vec::new());
    copy(data.as_ref(), folder.path(), &mut pictures)?;
    pictures.sort();
    for (label, at) in [("its middling PNG", pictures.len() / 2), ("its largest PNG", pictures.len().saturating_sub(1))]
    {
        let (_, picture) = pictures.get(at).ok_or("the folder has no PNG")?;
        measure(&format!("{}, {label}", data.display()), folder.path(), picture)?;
    }

    for count in [2_000, 20_000] {
        let folder = generate(count)?;
        let picture = folder.path().join("0/0.png");
        measure(&format!("{count} sprites"), folder.path(), &picture)?;
        fs::remove_file(folder.path().join("palette.gpl"))?;
        measure(&format!("{count} sprites, no palette"), folder.path(), &picture)?;
    }
    Ok(())
}

/// Prints the median times of a first bake, and of a rebake after `picture` is saved.
fn measure(label: &str, folder: &Path, picture: &Path) -> Result {
    // Files that were only just written would all be read again.
    std::thread::sleep(Duration::from_millis(200));
    let mut baker = Baker::new(folder);
    let first = median(3, || {
        baker = Baker::new(folder);
        time(&mut baker)
    })?;
    let again = median(9, || {
        paint(picture)?;
        time(&mut baker)
    })?;
    let size = baker.bake()?.bytes().len() as f64 / 1e6;
    println!("{label:32} bake {first:7.1} ms   rebake {again:6.1} ms   pack {size:5.1} MB{}", peak_memory());
    Ok(())
}

fn time(baker: &mut Baker) -> Result<f64> {
    let start = Instant::now();
    let decoded = baker.bake()?.statistics().files_decoded;
    if decoded == 0 { Err("nothing had changed".into()) } else { Ok(start.elapsed().as_secs_f64() * 1e3) }
}

fn median(runs: usize, mut run: impl FnMut() -> Result<f64>) -> Result<f64> {
    let mut times = (0..runs).map(|_| run()).collect::<Result<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    Ok(times[runs / 2])
}

/// That of the whole process so far, where the system tells it.
fn peak_memory() -> String {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    peak.map(|peak| format!("   peak memory {}", peak.trim())).unwrap_or_default()
}

/// Moves every row of a picture up by one.
fn paint(path: &Path) -> Result {
    let mut reader = png::Decoder::new(Cursor::new(fs::read(path)?)).read_info()?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or("the picture is too large")?];
    let line = reader.next_frame(&mut samples)?.line_size;
    samples.rotate_left(line);
    let mut writer = png::Encoder::with_info(fs::File::create(path)?, reader.info().clone())?.write_header()?;
    writer.write_image_data(&samples)?;
    Ok(writer.finish()?)
}

/// Also lists the copied PNGs, with their sizes.
fn copy(from: &Path, to: &Path, pictures: &mut Vec<(u64, PathBuf)>) -> Result {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from).map_err(|error| format!("{}: {error}", from.display()))? {
        let entry = entry?;
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy(&entry.path(), &target, pictures)?;
        } else {
            let size = fs::copy(entry.path(), &target)?;
            pictures.extend(target.extension().is_some_and(|extension| extension == "png").then_some((size, target)));
        }
    }
    Ok(())
}

/// A palette, and `count` different RGBA discs speckled with its colours.
fn generate(count: usize) -> Result<TempDir> {
    let (folder, mut random) = (TempDir::new()?, Random::new(1));
    let color = |index: u8| [index, index.wrapping_mul(7), index.wrapping_mul(31), 255];
    let rows: String = (0..=255).map(color).map(|[r, g, b, _]| format!("{r} {g} {b}\n")).collect();
    fs::write(folder.path().join("palette.gpl"), format!("GIMP Palette\n{rows}"))?;
    for number in 0..count {
        let (radius, shade) = (20 + random.below(12) as i32, 1 + random.below(240));
        let pixel = |at: i32| match (at % SIDE - SIDE / 2).pow(2) + (at / SIDE - SIDE / 2).pow(2) < radius * radius {
            true => color((shade + random.below(16)) as u8),
            false => [0; 4],
        };
        let samples: Vec<u8> = (0..SIDE * SIDE).flat_map(pixel).collect();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, SIDE as u32, SIDE as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        encoder.write_header()?.write_image_data(&samples)?;
        let group = folder.path().join((number / 100).to_string());
        fs::create_dir_all(&group)?;
        fs::write(group.join(format!("{number}.png")), bytes)?;
    }
    Ok(folder)
}
