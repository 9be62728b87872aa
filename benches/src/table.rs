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
    pub ours: Duration,
    pub theirs: Duration,
}

/// A table with a line for each row.
pub fn render(measurements: &[Measurement]) -> String {
    let mut table = HEADER.to_owned();
    for Measurement { row, files, bytes, ours, theirs } in measurements {
        let megabytes = *bytes as f64 / 1e6;
        let [ours, theirs] = [ours, theirs].map(|time| megabytes / time.as_secs_f64());
        table += &format!(
            "| {} | {files} | {megabytes:.1} | {ours:.0} | {} | {theirs:.0} | {:.2}x |\n",
            row.name,
            row.rival.name(),
            ours / theirs,
        );
    }
    table
}
