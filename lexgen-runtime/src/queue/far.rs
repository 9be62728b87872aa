//! The one allocation of a lexer with a long input.

use alloc::boxed::Box;

use super::FAR;
use crate::engine::{Lanes, Ready, State};

pub(super) struct Far {
    pub lanes: Lanes,
    pub tokens: [Ready; FAR],
    /// While batches are topped up, the next anchor and how many tokens lead to it from this one.
    pub later: Option<(State, usize)>,
}

/// Holds a [`Far`] once there is one, and leaves it to the thread's next lexer.
pub(super) struct Lease(pub Option<Box<Far>>);

#[cfg(feature = "std")]
std::thread_local! {
    /// Clearing new memory would take as long as lexing a small file.
    static SPARE: core::cell::Cell<Option<Box<Far>>> = const { core::cell::Cell::new(None) };
}

#[cfg(feature = "std")]
fn take_spare() -> Option<Box<Far>> {
    SPARE.try_with(core::cell::Cell::take).ok()?
}

#[cfg(not(feature = "std"))]
fn take_spare() -> Option<Box<Far>> {
    None
}

impl Lease {
    /// Gets one if it can, whose batch starts with `tokens`.
    #[inline(never)]
    pub fn begin(&mut self, tokens: &[Ready], may_allocate: bool) {
        const EMPTY: Far = Far { lanes: Lanes::EMPTY, tokens: [Ready::NONE; FAR], later: None };
        if let Some(spare) = take_spare() {
            self.0.insert(spare).lanes.reset();
        } else if !may_allocate {
            return;
        }
        let far = self.0.get_or_insert_with(|| Box::new(EMPTY));
        far.tokens[..tokens.len()].copy_from_slice(tokens);
    }
}

#[cfg(feature = "std")]
impl Drop for Lease {
    #[inline(always)]
    fn drop(&mut self) {
        #[inline(never)]
        fn leave(mut far: Box<Far>) {
            far.later = None;
            // A thread that is ending frees it instead.
            let _ = SPARE.try_with(|spare| spare.set(Some(far)));
        }
        if let Some(far) = self.0.take() {
            leave(far);
        }
    }
}
