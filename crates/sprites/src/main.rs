//! Draws every sprite into the folder that is given: `cargo run -p peffect-sprites -- assets/sprites`.
//!
//! A sprite is a function from a place in its frame, −1 to 1 each way, to a colour. Most are white or
//! grey, so that an emitter's colour tints them. Those with a direction point along +x.

mod light;
mod matter;
mod paint;

use std::path::PathBuf;
use std::process::ExitCode;

use paint::Sheet;

fn sheets() -> Vec<Sheet> {
    vec![
        Sheet::new("glow", [96, 96], light::glow),
        Sheet::new("flash", [160, 160], light::flash),
        Sheet::new("ring", [192, 192], light::ring),
        Sheet::new("spark", [64, 16], light::spark),
        Sheet::new("twinkle", [64, 64], light::twinkle),
        Sheet::new("streak", [32, 32], light::streak),
        Sheet::new("flame", [64, 96], light::flame).with_grid(2, 2),
        Sheet::new("smoke", [96, 96], matter::smoke).with_grid(2, 2),
        Sheet::new("puff", [128, 128], matter::puff),
        Sheet::new("drop", [32, 32], matter::drop),
        Sheet::new("snowflake", [64, 64], matter::snowflake),
        Sheet::new("star", [64, 64], matter::star),
        Sheet::new("leaf", [64, 40], matter::leaf),
        Sheet::new("bubble", [96, 96], matter::bubble),
        Sheet::new("coin", [48, 48], matter::coin).with_grid(4, 2),
        Sheet::new("square", [16, 16], matter::square),
    ]
}

fn main() -> ExitCode {
    let Some(folder) = std::env::args_os().nth(1).map(PathBuf::from) else {
        eprintln!("usage: peffect-sprites FOLDER");
        return ExitCode::from(2);
    };
    for sheet in sheets() {
        let path = folder.join(sheet.name).with_extension("png");
        if let Err(error) = sheet.save(&path) {
            eprintln!("{}: error: {error}", path.display());
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
