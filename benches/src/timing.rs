//! Times two sides in turns, so that a slow spell of the machine hits them both.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::allocations;

/// Makes one pass over all the inputs.
pub type Turn<'a> = Box<dyn FnMut() -> Result<Pass> + 'a>;

/// What a pass cost.
#[derive(Clone, Copy)]
pub struct Pass {
    pub time: Duration,
    /// Unknown for another process.
    pub allocations: Option<usize>,
}

impl Pass {
    pub fn of<T>(work: impl FnOnce() -> T) -> (Self, T) {
        let (before, start) = (allocations::count(), Instant::now());
        let result = work();
        (Self { time: start.elapsed(), allocations: Some(allocations::count() - before) }, result)
    }

    pub fn elsewhere(time: Duration) -> Self {
        Self { time, allocations: None }
    }
}

/// Each side's best pass. A turn is a whole pass, so no lexer meets a file that the other has just
/// brought into the cache.
pub fn take_turns(rounds: NonZeroUsize, mut turns: [Turn; 2]) -> Result<[Pass; 2]> {
    let mut best = [Pass::elsewhere(Duration::MAX); 2];
    for _ in 0..rounds.get() {
        for (turn, best) in turns.iter_mut().zip(&mut best) {
            *best = std::cmp::min_by_key(*best, turn()?, |pass| pass.time);
        }
    }
    Ok(best)
}
