//! How the fast path cuts text into candidates for tokens. `engine/fast` tells the whole story.

use super::{ByteSet, Letters, Lookup, StateId};

/// The automaton's answers for the stretches of text that [`Shapes`] cuts out.
#[derive(Debug)]
pub struct FastPath<'t> {
    /// How text is cut into candidates.
    pub shapes: Shapes,
    /// The characters outside ASCII that words may hold.
    pub letters: Option<Letters<'t>>,
    /// What each candidate is.
    pub lookup: Lookup<'t>,
    /// Where the automaton starts for a token that begins with one of the `steady` bytes.
    pub start: StateId,
    /// The first bytes for which no situation that the path holds in makes a difference.
    pub steady: [bool; 256],
}

/// How text is cut into candidates.
#[derive(Clone, Debug)]
pub struct Shapes {
    /// The sets that a window is classified into.
    pub planes: Planes,
    /// Whether a word goes on with digits. If not, numbers have no prefix.
    pub digits_in_words: bool,
    /// When runs of blanks may be passed over unseen.
    pub blanks: Blanks,
    /// Whether an escape byte may continue a run of blanks. No other ASCII byte does.
    pub escapes_extend_blanks: bool,
    /// Whether a character that is not ASCII may continue a run of blanks.
    pub unicode_extends_blanks: bool,
    /// Whether a plain string may hold any character that is not ASCII.
    pub unicode_in_strings: bool,
}

/// When runs of blanks may be passed over unseen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blanks {
    /// Never: they are tokens.
    Visible,
    /// Unless hidden tokens are wanted.
    Hidden,
    /// Always.
    Skipped,
}

/// The classes of byte. Blanks, words, sigils, quotes and operators share no byte.
#[derive(Clone, Copy, Debug, Default)]
pub struct Classes<S> {
    /// Bytes whose runs are blank.
    pub blank: S,
    /// Bytes whose runs are words.
    pub word: S,
    /// Bytes that join the word after them, as `$` does in `$name`, unless that is a number.
    pub sigil: S,
    /// Some of the word bytes: a word that starts with them ends where they do.
    pub digit: S,
    /// The digit, if any, that no other follows at the start of a number.
    pub zero: S,
    /// A digit, and the other word bytes that make a prefix after it, as `x` does in `0x`.
    pub prefix: S,
    /// The word bytes that go on from a prefix. They include the digits.
    pub prefixed_digit: S,
    /// The byte, if any, that joins a fraction to a number.
    pub point: S,
    /// Bytes that start a number, if a digit follows.
    pub sign: S,
    /// Bytes that an operator may go on from.
    pub operator_head: S,
    /// Bytes that an operator may go on with.
    pub operator_tail: S,
    /// Up to two bytes that open and close plain strings.
    pub quote: S,
    /// The second of them.
    pub second_quote: S,
    /// Bytes, other than quotes, that a plain string does not hold, or that may extend blanks.
    pub escape: S,
}

impl Classes<ByteSet> {
    /// Every class empty.
    pub const NONE: Self = {
        let none = ByteSet::of(b"");
        Self {
            blank: none,
            word: none,
            sigil: none,
            digit: none,
            zero: none,
            prefix: none,
            prefixed_digit: none,
            point: none,
            sign: none,
            operator_head: none,
            operator_tail: none,
            quote: none,
            second_quote: none,
            escape: none,
        }
    };
}

impl<S: Copy> Classes<S> {
    /// The same classes in another form.
    #[inline(always)]
    pub fn map<T>(self, convert: impl Fn(S) -> T) -> Classes<T> {
        Classes {
            blank: convert(self.blank),
            word: convert(self.word),
            sigil: convert(self.sigil),
            digit: convert(self.digit),
            zero: convert(self.zero),
            prefix: convert(self.prefix),
            prefixed_digit: convert(self.prefixed_digit),
            point: convert(self.point),
            sign: convert(self.sign),
            operator_head: convert(self.operator_head),
            operator_tail: convert(self.operator_tail),
            quote: convert(self.quote),
            second_quote: convert(self.second_quote),
            escape: convert(self.escape),
        }
    }
}

/// [`Classes`] overlaid into fewer sets, since each set costs a dozen instructions a window.
#[derive(Clone, Debug)]
pub struct Planes {
    /// For vector instructions.
    pub sets: [ByteSet; Self::COUNT],
    /// The classes themselves.
    pub classes: Classes<ByteSet>,
    /// For the portable path: byte `i` is 1 if a byte is in set `i`, and byte 7 if it is not ASCII.
    pub spread: [u64; 256],
}

impl Planes {
    /// How many sets there are.
    pub const COUNT: usize = 7;
    /// How many every window needs. The rest are for the parts of numbers.
    pub const USUAL: usize = 5;

    /// Overlays `classes`.
    pub const fn new(classes: Classes<ByteSet>) -> Self {
        let sets = [
            classes.word.union(classes.quote).union(classes.sigil),
            classes.blank.union(classes.quote),
            classes.digit.union(classes.operator_head).union(classes.second_quote),
            classes.operator_tail.union(classes.sigil).union(classes.zero),
            classes.escape,
            classes.prefix.union(classes.point),
            classes.prefixed_digit.union(classes.sign),
        ];
        let mut spread = [1 << 56; 256];
        let mut byte = 0;
        while byte < 128 {
            spread[byte] = 0;
            let mut set = 0;
            while set < Self::COUNT {
                spread[byte] |= (sets[set].contains(byte as u8) as u64) << (8 * set);
                set += 1;
            }
            byte += 1;
        }
        Self { sets, classes, spread }
    }

    /// Takes masks of the usual sets apart into masks of their classes.
    #[inline(always)]
    pub fn separate(&self, masks: [u64; Self::USUAL]) -> Classes<u64> {
        let [word_or_quote, blank_or_quote, marked, tagged, escape] = masks;
        // With constant planes, this drops the work for the classes that a language lacks.
        let used = self.classes.map(|set| if set.is_empty() { 0 } else { u64::MAX });
        let quote = word_or_quote & blank_or_quote & used.quote;
        let sigil = word_or_quote & tagged & !marked & used.sigil;
        let (word, digit) =
            (word_or_quote ^ quote ^ sigil, marked & (word_or_quote ^ quote) & used.digit);
        Classes {
            blank: (blank_or_quote ^ quote) & used.blank,
            word,
            sigil,
            digit,
            zero: tagged & digit & used.zero,
            prefix: 0,
            prefixed_digit: 0,
            point: 0,
            sign: 0,
            operator_head: marked & !word_or_quote & used.operator_head,
            operator_tail: tagged
                & !(word_or_quote & (used.sigil | used.zero))
                & used.operator_tail,
            quote,
            second_quote: marked & quote & used.second_quote,
            escape,
        }
    }
}
