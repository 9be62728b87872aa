//! Makes room for parsers that recurse.

use crate::limits::RUST_BYTES;

/// Unoptimised, Rust's parser can take tens of KiB of stack for each byte that it reads.
pub fn on_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(RUST_BYTES << 17);
        let handle = thread.spawn_scoped(scope, work).expect("a thread can be started");
        handle.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
