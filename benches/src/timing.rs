//! Times lexers in turns, so that a slow spell of the machine hits them all.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use crate::contender::Contender;
use crate::corpus::Input;

/// Each contender's best time for a pass over all the inputs.
///
/// A turn is a whole pass, so no lexer meets a file that the other has just brought into the cache.
pub fn best_times(
    contenders: &[Contender],
    inputs: &[Input],
    rounds: NonZeroUsize,
) -> Vec<Duration> {
    let mut best = vec![Duration::MAX; contenders.len()];
    for _ in 0..rounds.get() {
        for (contender, best) in contenders.iter().zip(&mut best) {
            *best = time_pass(contender, inputs).min(*best);
        }
    }
    best
}

fn time_pass(contender: &Contender, inputs: &[Input]) -> Duration {
    let start = Instant::now();
    for input in inputs {
        black_box((contender.checksum)(black_box(&input.text)));
    }
    start.elapsed()
}
