//! Bakes a data folder and says what it found, writing nothing: `cargo run -p rushlight-bake --example check DATA`.

use std::process::ExitCode;

fn main() -> ExitCode {
    let data = std::env::args_os().nth(1).unwrap_or_else(|| "data".into());
    match rushlight_bake::bake(data.as_ref()) {
        Ok(baked) => {
            baked.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
            println!("{}\nchecksum: {:016x}", baked.statistics(), baked.pack().assets().art().id);
            ExitCode::SUCCESS
        }
        Err(errors) => {
            eprintln!("{errors}");
            ExitCode::from(2)
        }
    }
}
