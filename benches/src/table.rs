//! Lays out the results in Markdown.

use std::collections::BTreeMap;

use crate::row::Row;
use crate::timing::Pass;

const HEADER: &str = "\
| Row | Inputs | MB | Left out | Allocations an input | lexgen ms | lexgen MB/s | Rival | Rival MB/s | Ratio |
|---|--:|--:|--:|--:|--:|--:|---|--:|--:|
";

const GROUP_HEADER: &str = "
| Group | Rows | Geometric mean | Minimum | Lowest row |
|---|--:|--:|--:|---|
";

/// The result of one row.
pub struct Measurement {
    pub row: Row,
    pub inputs: usize,
    pub bytes: usize,
    /// The share of the corpus's files that could not be timed.
    pub left_out: f64,
    pub ours: Pass,
    pub theirs: Pass,
}

impl Measurement {
    fn ratio(&self) -> f64 {
        self.theirs.time.div_duration_f64(self.ours.time)
    }

    fn line(&self) -> String {
        let Self { row, inputs, bytes, left_out, ours, theirs } = self;
        let megabytes = *bytes as f64 / 1e6;
        let allocations = match ours.allocations {
            Some(0) => "0".to_owned(),
            Some(count) => format!("{:.3}", count as f64 / *inputs as f64),
            None => String::new(),
        };
        let milliseconds = 1e3 * ours.time.as_secs_f64();
        let [ours, theirs] = [ours, theirs].map(|pass| megabytes / pass.time.as_secs_f64());
        format!(
            "| {} | {inputs} | {megabytes:.1} | {:.1}% | {allocations} | {milliseconds:.3} | {ours:.0} | {} | {theirs:.0} | {:.2}x |\n",
            row.name,
            100.0 * left_out,
            row.rival.name(),
            self.ratio(),
        )
    }
}

/// A table with a line for each row, then one with a line for each group among them.
pub fn render(measurements: &[Measurement]) -> String {
    let mut table = HEADER.to_owned();
    let mut groups: BTreeMap<&str, Vec<&Measurement>> = BTreeMap::new();
    for measurement in measurements {
        table += &measurement.line();
        if let Some(group) = &measurement.row.group {
            groups.entry(group).or_default().push(measurement);
        }
    }
    if !groups.is_empty() {
        table += GROUP_HEADER;
        table.extend(groups.iter().map(|(name, members)| group_line(name, members)));
    }
    table
}

fn group_line(name: &str, members: &[&Measurement]) -> String {
    let count = members.len();
    let product: f64 = members.iter().map(|member| member.ratio()).product();
    let mean = product.powf(1.0 / count as f64);
    let lowest = members.iter().min_by(|a, b| a.ratio().total_cmp(&b.ratio()));
    let lowest = lowest.expect("a group has a row");
    format!("| {name} | {count} | {mean:.2}x | {:.2}x | {} |\n", lowest.ratio(), lowest.row.name)
}
