//! Lays out the results in Markdown.

use std::time::Duration;

use crate::rows::Row;

const HEADER: &str = "\
| Row | Files | MB | lexgen MB/s | Rival | Rival MB/s | Ratio |
|---|--:|--:|--:|---|--:|--:|
";

/// The result of one row.
pub struct Measurement {
    pub row: &'static Row,
    pub files: usize,
    pub bytes: usize,
    /// In the order of the row's contenders.
    pub times: Vec<Duration>,
}

/// A table with a line for each rival in each row.
pub fn render(measurements: &[Measurement]) -> String {
    let mut table = HEADER.to_owned();
    for Measurement { row, files, bytes, times } in measurements {
        let megabytes = *bytes as f64 / 1e6;
        let speed = |time: &Duration| megabytes / time.as_secs_f64();
        let ours = speed(&times[0]);
        for (rival, theirs) in row.contenders.iter().zip(times.iter().map(speed)).skip(1) {
            table += &format!(
                "| {} | {files} | {megabytes:.1} | {ours:.0} | {} | {theirs:.0} | {:.2}x |\n",
                row.name,
                rival.name,
                ours / theirs,
            );
        }
    }
    table
}
