//! Steps through the words of a grammar, and gathers the comments that it passes.

use lexgen::internals::diagnostics::Diagnostic;

use super::words::{Sort, Word};

pub struct Cursor<'t> {
    text: &'t str,
    words: Vec<Word<'t>>,
    /// The next word that is no comment.
    next: usize,
    /// The first word whose comment has not been handed out.
    unclaimed: usize,
}

impl<'t> Cursor<'t> {
    pub fn new(text: &'t str, words: Vec<Word<'t>>) -> Self {
        let next = words.iter().take_while(|word| word.sort == Sort::Comment).count();
        Self { text, words, next, unclaimed: 0 }
    }

    pub fn peek(&self) -> Word<'t> {
        self.words[self.next]
    }

    pub fn take(&mut self) -> Word<'t> {
        let word = self.peek();
        let mut later = self.words[self.next + 1..].iter();
        self.next += later.position(|word| word.sort != Sort::Comment).map_or(0, |gap| gap + 1);
        word
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let is_next = self.peek().text == text;
        if is_next {
            self.take();
        }
        is_next
    }

    pub fn expect(&mut self, text: &str) -> Result<(), Diagnostic> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn take_sort(&mut self, sort: Sort, what: &str) -> Result<Word<'t>, Diagnostic> {
        if self.peek().sort == sort { Ok(self.take()) } else { Err(self.expected(what)) }
    }

    pub fn name(&mut self) -> Result<Word<'t>, Diagnostic> {
        self.take_sort(Sort::Name, "a name")
    }

    /// Takes the words before `closer`, and passes it.
    pub fn take_until(&mut self, closer: &str) -> Result<Vec<Word<'t>>, Diagnostic> {
        let mut words = Vec::new();
        while self.peek().text != closer && self.peek().sort != Sort::End {
            words.push(self.take());
        }
        self.expect(closer).map(|()| words)
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        Diagnostic::error(format!("expected {what}"), self.peek().span, "")
    }

    /// The unclaimed comments before the next word as lines of a Tokens file, and the blank lines.
    pub fn comments_above(&mut self) -> Vec<String> {
        let mut lines = Vec::new();
        for index in self.unclaimed..=self.next {
            if self.gap_before(index).matches('\n').count() > 1 {
                lines.push(String::new());
            }
            lines.extend(comment_lines(self.words[index]));
        }
        self.unclaimed = self.next;
        lines
    }

    /// The unclaimed comments up to the end of the last word's line.
    pub fn comments_within(&mut self) -> Vec<String> {
        let last = self.words[..self.next].iter().rposition(|word| word.sort != Sort::Comment);
        let mut end = last.map_or(0, |last| last + 1).max(self.unclaimed);
        while end < self.next && !self.gap_before(end).contains('\n') {
            end += 1;
        }
        let start = std::mem::replace(&mut self.unclaimed, end);
        self.words[start..end].iter().copied().flat_map(comment_lines).collect()
    }

    fn gap_before(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |previous| self.words[previous].span.end);
        self.text.get(start..self.words[index].span.start).unwrap_or_default()
    }
}

fn comment_lines(word: Word) -> Vec<String> {
    let lines: Vec<_> = match (word.sort, word.text.strip_prefix("//")) {
        (Sort::Comment, Some(line)) => vec![line],
        (Sort::Comment, None) => {
            let inside = word.text[2..word.text.len() - 2].trim_matches('*').trim();
            inside.lines().map(|line| line.trim_start().strip_prefix('*').unwrap_or(line)).collect()
        }
        _ => Vec::new(),
    };
    let with_hash = |line: &str| format!("# {}", line.strip_prefix(' ').unwrap_or(line));
    lines.into_iter().map(|line| with_hash(line).trim_end().to_owned()).collect()
}
