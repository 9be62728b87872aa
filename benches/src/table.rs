//! Lays out the results in Markdown.

use std::collections::BTreeMap;

use crate::rows::Row;
use crate::timing::Pass;

const HEADER: &str = "\
| Row | Inputs | MB | Left out | Allocations an input | lexgen ms | lexgen MB/s | Rival | Rival MB/s | Ratio |
|---|--:|--:|--:|--:|--:|--:|---|--:|--:|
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

/// A table with a line for each row, then the means over the source languages among them.
pub fn render(measurements: &[Measurement]) -> String {
    let mut table = HEADER.to_owned();
    let mut ratios: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
    for measurement in measurements {
        table += &measurement.line();
        if measurement.row.is_in_mean {
            ratios.entry(measurement.row.rival.name()).or_default().push(measurement.ratio());
        }
    }
    for (rival, ratios) in ratios {
        let (count, mean) = (ratios.len(), geometric_mean(&ratios));
        table += &format!(
            "\nSource languages against {rival}: {mean:.2}x, the geometric mean of {count}.\n"
        );
    }
    table
}

fn geometric_mean(ratios: &[f64]) -> f64 {
    ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64)
}
