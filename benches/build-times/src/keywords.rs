//! Times the generator on rules with many keywords.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

pub fn generate(folder: &Path, keywords: u64) -> Result<Duration> {
    let mut rules = "%skip /[ \\n]+/\nNAME /[a-z]+/\n".to_owned();
    for number in 0..keywords {
        rules += &format!("K{number} '{}'\n", word(number));
    }
    let path = folder.join("keywords.tokens");
    fs::write(&path, rules)?;
    let start = Instant::now();
    let mut builder = lexgen::Builder::new(path);
    builder.rerun_if_changed(false).generate().map_err(|error| anyhow!("{error}"))?;
    Ok(start.elapsed())
}

/// Scattered words of 5 to 12 letters. The multiplier shares no factor with 26, so the first five
/// letters differ for any two numbers below 26^5.
fn word(number: u64) -> String {
    let scattered = (number + 1) * 87_178_291_199_993;
    let letter = |place| char::from(b'a' + (scattered / 26u64.pow(place) % 26) as u8);
    (0..5 + number as u32 % 8).map(letter).collect()
}
