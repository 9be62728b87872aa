//! Feeds a stream from a reader.

use std::io::{self, ErrorKind, Read};

use super::{Stream, StreamError};

/// How many bytes one read asks for.
const READ_LENGTH: usize = 64 << 10;

impl<K, S> Stream<'_, K, S> {
    /// Reads once from `reader`, and finishes the stream if that has ended. Returns `false`, without
    /// reading, if the stream was finished already.
    ///
    /// ```
    /// # use calc::token::stream;
    /// let (mut stream, mut reader) = (stream(), &b"x + 1"[..]);
    /// let mut count = 0;
    /// while stream.read_from(&mut reader)? {
    ///     count += stream.tokens().count();
    /// }
    /// assert_eq!(count, 3);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The reader's, or one that wraps a [`StreamError`]. No text is lost, so a call may be retried.
    pub fn read_from(&mut self, mut reader: impl Read) -> io::Result<bool> {
        if self.is_finished() {
            return Ok(false);
        }
        let room = self.room(READ_LENGTH)?;
        let length = loop {
            match reader.read(room) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.backlog.fill(length);
        if length == 0 {
            self.finish();
        }
        Ok(true)
    }
}

impl From<StreamError> for io::Error {
    fn from(error: StreamError) -> Self {
        let kind = match error {
            StreamError::Finished => ErrorKind::InvalidInput,
            StreamError::TooLong => ErrorKind::FileTooLarge,
            StreamError::OutOfMemory => ErrorKind::OutOfMemory,
        };
        Self::new(kind, error)
    }
}
