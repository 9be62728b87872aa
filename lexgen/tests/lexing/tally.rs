//! The state behind the hooks `if allows`, `call note` and `scan finish`.

use lexgen_runtime::{Kind, Scan};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally(usize);

/// What `finish` makes of a token.
#[derive(Clone, Copy)]
pub enum Fate {
    Kept,
    FirstKind,
    Skipped,
    Failed,
}

impl Tally {
    pub fn allows(&self, text: &str) -> bool {
        !(self.0 + text.len()).is_multiple_of(3)
    }

    pub fn note(&mut self, text: &str) {
        self.0 = (self.0 * 31 + text.bytes().map(usize::from).sum::<usize>() + 1) % 1009;
    }

    /// How many bytes to add to a match, which may make a bad end, and what the token then is.
    pub fn judge(&mut self, text: &str) -> (usize, Fate) {
        self.note(text);
        let fates = [Fate::Kept, Fate::Kept, Fate::FirstKind, Fate::Skipped, Fate::Failed];
        ([0, 0, 0, 1, 2, 3, 20][self.0 % 7], fates[self.0 % 5])
    }

    pub fn finish<K: Kind + Into<u16>>(&mut self, scan: &mut Scan<K>) {
        let (bytes, fate) = self.judge(scan.text());
        scan.bump(bytes);
        match fate {
            Fate::Kept => {}
            Fate::FirstKind => scan.set_kind(K::from_number(0).unwrap()),
            Fate::Skipped => scan.skip(),
            Fate::Failed => scan.fail(if bytes == 0 { "as it was" } else { "lengthened" }),
        }
    }
}
