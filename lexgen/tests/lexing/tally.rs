//! The state behind the hooks `if allows` and `call note`.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally(usize);

impl Tally {
    pub fn allows(&self, text: &str) -> bool {
        !(self.0 + text.len()).is_multiple_of(3)
    }

    pub fn note(&mut self, text: &str) {
        self.0 = (self.0 * 31 + text.bytes().map(usize::from).sum::<usize>() + 1) % 1009;
    }
}
