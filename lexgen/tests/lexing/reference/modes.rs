//! The stack of modes, each with its own brackets.

use super::LIMIT;
use crate::rules::Change;

#[derive(Clone, Default)]
pub struct Frame<'a> {
    pub mode: usize,
    pub kept: &'a str,
    /// The kinds that opened them.
    pub brackets: Vec<&'a str>,
    has_waited: bool,
}

#[derive(Clone)]
pub struct Modes<'a> {
    pub stack: Vec<Frame<'a>>,
    pub waiting: Vec<Frame<'a>>,
}

impl<'a> Modes<'a> {
    pub fn new() -> Self {
        Self { stack: vec![Frame::default()], waiting: Vec::new() }
    }

    pub fn top(&self) -> &Frame<'a> {
        self.stack.last().unwrap()
    }

    pub fn top_mut(&mut self) -> &mut Frame<'a> {
        self.stack.last_mut().unwrap()
    }

    /// How many are pushed or waiting.
    pub fn count(&self) -> usize {
        self.stack.len() - 1 + self.waiting.len()
    }

    pub fn open_brackets(&self) -> usize {
        self.stack.iter().map(|frame| frame.brackets.len()).sum()
    }

    /// Makes all of `changes`, or none if one would pass the limit.
    pub fn change(&mut self, changes: &[Change], capture: Option<&'a str>) -> bool {
        let saved = (self.count() + changes.len() > LIMIT).then(|| self.clone());
        for &change in changes {
            let kept = capture.unwrap_or(self.top().kept);
            let frame = |mode, has_waited| Frame { mode, kept, has_waited, brackets: Vec::new() };
            match change {
                Change::Push(mode) => self.stack.push(frame(mode, false)),
                Change::PushAtNextLine(mode) => self.waiting.push(frame(mode, true)),
                Change::Switch(mode) => (self.top_mut().mode, self.top_mut().kept) = (mode, kept),
                Change::Pop => self.stack.truncate(self.stack.len().max(2) - 1),
            }
            if self.count() > LIMIT {
                *self = saved.unwrap();
                return false;
            }
        }
        true
    }

    pub fn start_line(&mut self) {
        if !self.waiting.is_empty() && !self.stack.iter().any(|frame| frame.has_waited) {
            self.stack.push(self.waiting.remove(0));
        }
    }

    /// Drops all that is pushed or waiting, and tells whether the input may end in all of it.
    pub fn abandon(&mut self, may_end: &[usize]) -> bool {
        let mut dropped = self.stack.drain(1..).chain(self.waiting.drain(..));
        dropped.all(|frame| may_end.contains(&frame.mode))
    }
}
