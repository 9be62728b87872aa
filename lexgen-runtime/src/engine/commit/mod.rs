//! Applies matches to the context, and yields their tokens.
//!
//! What a match does is stated once, in `context` and as an [`Effect`](crate::tables::Effect).
//! `candidates` applies it to a run of candidates that need no more than that. `step` applies it to
//! one match from the matcher, whatever its rule says.

mod candidates;
mod step;
mod trail;

pub(super) use step::Stepped;
