//! Checks that each interface of the runtime yields what the iterator does.

mod course;
mod parser;

use std::fmt::Debug;
use std::ops::Range;

use fastrand::Rng;
use lexgen_runtime::tables::Tables;
use lexgen_runtime::{
    Change, Dispatch, Kind, Level, Lexer, Modal, Relexer, Stream, Token, TokenBuffer, Work,
};

pub use parser::Parser;

/// A lexer, and whether its hidden tokens are wanted.
#[derive(Clone, Copy)]
pub struct Subject<'t> {
    pub tables: &'t Tables<'t>,
    pub with_hidden: bool,
}

/// What the checks need of a kind, whose hooks run on `S`.
pub trait Checked<S>: Modal + Dispatch<S> + PartialEq + Debug {}
impl<K: Modal + Dispatch<S> + PartialEq + Debug, S> Checked<S> for K {}

/// And of the state that they run on.
pub trait HookState: Clone + Default + PartialEq + Debug {}
impl<S: Clone + Default + PartialEq + Debug> HookState for S {}

impl<'t> Subject<'t> {
    fn prepare<'s, K: Kind, S>(&self, lexer: Lexer<'s, K, S>) -> Lexer<'s, K, S> {
        if self.with_hidden { lexer.with_hidden() } else { lexer }
    }

    fn lexer<K: Kind, S: Default>(&self, text: &'t str) -> Lexer<'t, K, S> {
        self.prepare(Lexer::with_state(self.tables, text, S::default()))
    }

    fn lex<K: Checked<S>, S: Default>(&self, text: &str) -> Vec<Token<K>> {
        self.lexer(text).collect()
    }

    /// Compares the buffer, a parser's moves, bytes and a stream on `text`, then the last two on a
    /// damaged copy. Gives the level at which the parser ran, and its lexer's work.
    pub fn check_reading<K: Checked<S>, S: HookState>(
        &self,
        text: &str,
        rng: &mut Rng,
    ) -> (Level, Work) {
        let expected = self.lex::<K, S>(text);
        let mut buffer = TokenBuffer::new();
        // A buffer is refilled over its old tokens, be they more or fewer.
        let parts = [(); 2].map(|()| &text[random_range(text, rng)]);
        let [before, after] = parts.map(|part| self.lex::<K, S>(part));
        for (text, expected) in [(parts[0], &before), (text, &expected), (parts[1], &after)] {
            buffer.fill(self.lexer::<K, S>(text).with_level(random_level(rng))).unwrap();
            assert_same("buffer", expected, &Vec::from_iter(buffer.iter()));
        }

        let level = random_level(rng);
        let over = |bytes: &[u8]| -> Vec<Token<K>> {
            self.prepare(Lexer::over_bytes(self.tables, bytes, S::default()))
                .with_level(level)
                .collect()
        };
        assert_same("bytes", &expected, &over(text.as_bytes()));
        assert_same("stream", &expected, &self.stream::<K, S>(text.as_bytes(), rng));

        let mut damaged = text.as_bytes().to_vec();
        for _ in 0..rng.usize(1..4) {
            damaged.insert(rng.usize(..=damaged.len()), rng.u8(0x80..));
        }
        let _case = OnFailure(format!("damaged input: {}", damaged.escape_ascii()));
        assert_same("damaged stream", &over(&damaged), &self.stream::<K, S>(&damaged, rng));

        Parser::<K, S>::new(*self, text, rng).run(rng)
    }

    /// Feeds `bytes` at random cuts, and sometimes leaves tokens untaken before the next chunk.
    /// Now and then, what is open must be what it would be with no cut.
    pub fn stream<K: Checked<S>, S: Default>(&self, bytes: &[u8], rng: &mut Rng) -> Vec<Token<K>> {
        let level = random_level(rng);
        let new = || {
            let stream = Stream::<K, S>::with_state(self.tables, S::default()).with_level(level);
            if self.with_hidden { stream.with_hidden() } else { stream }
        };
        let (mut stream, mut comparisons) = (new(), 0);
        let longest = rng.choice([1, 4, 30, 200, 5000]).unwrap();
        let (mut rest, mut tokens) = (bytes, Vec::new());
        while !stream.is_finished() {
            let chunk = rest.split_off(..rng.usize(..=longest).min(rest.len())).unwrap();
            stream.feed(chunk).unwrap();
            let mut wanted = if rng.u8(..8) == 0 { rng.usize(..4) } else { usize::MAX };
            if rest.is_empty() && rng.bool() {
                stream.finish();
                wanted = usize::MAX;
            }
            for (token, text) in stream.tokens().take(wanted) {
                assert_eq!(text, &bytes[token.span()]);
                tokens.push(token);
            }
            let fed = &bytes[..bytes.len() - rest.len()];
            if wanted == usize::MAX && !stream.is_finished() && rng.usize(..2 << comparisons) == 0 {
                comparisons += 2;
                let mut uncut = new();
                uncut.feed(fed).unwrap();
                uncut.tokens().for_each(drop);
                assert_eq!(stream.open(), uncut.open(), "open: {}", fed.escape_ascii());
            }
        }
        tokens
    }

    /// Makes `count` random edits to `text`, and compares the relexer with the iterator after each.
    pub fn check_editing<K: Checked<()>>(&self, text: &str, count: usize, rng: &mut Rng) {
        let (source, mut text) = (text, text.to_owned());
        let mut relexer = Relexer::<K>::new(self.tables, &text, self.with_hidden);
        let mut old = self.lex::<K, ()>(&text);
        for _ in 0..count {
            let replaced = random_range(&text, rng);
            let inserted =
                if rng.u8(..30) == 0 { "\u{feff}" } else { &source[random_range(source, rng)] };
            text.replace_range(replaced.clone(), inserted);
            let change = relexer.edit(replaced.clone(), &text).unwrap();
            let new = self.lex::<K, ()>(&text);
            let edit = format!("relexer, after {replaced:?} became {inserted:?}");
            assert_same(&edit, &new, &Vec::from_iter(relexer.iter()));
            assert_change(&change, &old, &new, replaced.clone(), replaced.start + inserted.len());
            assert!(relexer.chunk_count() <= new.len() / 128 + 1, "{edit}: short chunks");

            let (index, offset) = (rng.usize(..=new.len()), rng.usize(..=text.len()));
            assert_eq!((relexer.len(), relexer.get(index)), (new.len(), new.get(index).copied()));
            let passed = new.partition_point(|token| token.span().end <= offset);
            assert_eq!(relexer.index_at(offset), passed);
            old = new;
        }
    }
}

fn random_level(rng: &mut Rng) -> Level {
    rng.choice(Vec::from_iter(Level::available())).unwrap()
}

/// Mostly a few characters, and sometimes at either end of `text`.
pub fn random_range(text: &str, rng: &mut Rng) -> Range<usize> {
    let boundary = |at: usize| (0..=at).rev().find(|&at| text.is_char_boundary(at)).unwrap();
    let start = match rng.u8(..12) {
        0 => 0,
        1 => text.len(),
        _ => rng.usize(..=text.len()),
    };
    let longest = rng.choice([0, 1, 1, 3, 3, 20, 2000]).unwrap();
    boundary(start)..boundary((start + rng.usize(..=longest)).min(text.len()))
}

/// Tokens outside `change` must be the old ones, and those just inside it must not be.
fn assert_change<K: Kind + PartialEq>(
    change: &Change,
    old: &[Token<K>],
    new: &[Token<K>],
    replaced: Range<usize>,
    new_end: usize,
) {
    let is_no_edit = replaced.is_empty() && replaced.end == new_end;
    let stayed = |(old, new): (&Token<K>, &Token<K>)| {
        old == new && (is_no_edit || old.span().end <= replaced.start)
    };
    let moved = |(old, new): (&Token<K>, &Token<K>)| {
        let span = old.span();
        span.start >= replaced.end
            && (old.kind, old.is_hidden()) == (new.kind, new.is_hidden())
            && new.span()
                == (span.start + new_end - replaced.end..span.end + new_end - replaced.end)
    };
    assert_eq!(change.old.start, change.new.start);
    assert_eq!(old.len() - change.old.end, new.len() - change.new.end);
    assert!(old.iter().zip(new).take(change.old.start).all(stayed), "{change:?}");
    assert!(old[change.old.end..].iter().zip(&new[change.new.end..]).all(moved), "{change:?}");

    let (old, new) = (&old[change.old.clone()], &new[change.new.clone()]);
    assert!(!old.first().zip(new.first()).is_some_and(stayed), "{change:?} starts early");
    // An error may have changed in its reason alone.
    let last = old.last().zip(new.last()).filter(|(old, new)| !old.is_error() && !new.is_error());
    assert!(!last.is_some_and(moved), "{change:?} ends late");
}

fn assert_same<K: Kind + PartialEq + Debug>(what: &str, expected: &[Token<K>], found: &[Token<K>]) {
    let same = expected.iter().zip(found).take_while(|(a, b)| a == b).count();
    assert_eq!(found.get(same), expected.get(same), "{what}: token {same}");
}

/// Names the case that is running, if a check panics.
pub struct OnFailure(pub String);

impl Drop for OnFailure {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.0);
        }
    }
}
