//! Why a stream takes no more bytes.

use core::fmt;

/// Why a [`Stream`](super::Stream) refused a chunk. The stream is as it was before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StreamError {
    /// The stream was finished.
    Finished,
    /// Offsets would not fit in a `usize`.
    TooLong,
    /// The text that is not yet tokens does not fit in memory.
    OutOfMemory,
}

impl fmt::Display for StreamError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Finished => "the stream is finished and takes no more input",
            Self::TooLong => "the stream is too long for its offsets to fit in a usize",
            Self::OutOfMemory => "a token is too long to fit in memory",
        })
    }
}

impl core::error::Error for StreamError {}
