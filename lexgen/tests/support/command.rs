//! Runs the command. Only this package's tests can, so `mod.rs` leaves it out.

use crate::support::Scratch;

impl Scratch {
    /// The status of a run in this folder, and its standard error followed by its output.
    pub fn lexgen(&self, arguments: &str) -> (i32, String) {
        let output = self.command(env!("CARGO_BIN_EXE_lexgen"), arguments).output().unwrap();
        let printed = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
        (output.status.code().unwrap(), printed)
    }
}
