//! The stack of modes, each with its own brackets.

use super::LIMIT;
use crate::rules::{Change, has};

#[derive(Clone, Default)]
pub struct Frame<'a> {
    pub mode: usize,
    pub kept: &'a str,
    /// The kinds that opened them.
    pub brackets: Vec<&'a str>,
    has_waited: bool,
    /// The kinds that it waits for. With none it waits for a line.
    awaited: &'a [String],
    /// The height of the stack when it began to wait.
    height: usize,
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

    /// How many modes and brackets are open.
    pub fn depth(&self) -> usize {
        self.depth_of(self.stack.len())
    }

    /// The same, of the lowest `height` modes.
    pub fn depth_of(&self, height: usize) -> usize {
        self.stack[..height].iter().map(|frame| 1 + frame.brackets.len()).sum()
    }

    pub fn open_brackets(&self) -> usize {
        self.depth() - self.stack.len()
    }

    /// Makes all of `changes`, or none if one would pass the limit.
    pub fn change(&mut self, changes: &'a [Change], capture: Option<&'a str>) -> bool {
        let saved = (self.count() + changes.len() > LIMIT).then(|| self.clone());
        for change in changes {
            let kept = capture.unwrap_or(self.top().kept);
            let (has_waited, awaited, height) =
                (change.waits(), change.awaited(), self.stack.len());
            let frame =
                |mode| Frame { mode, kept, has_waited, awaited, height, brackets: Vec::new() };
            match *change {
                Change::Push(mode) => self.stack.push(frame(mode)),
                Change::PushAtNextLine(mode) | Change::PushAfter(mode, _) => {
                    self.waiting.push(frame(mode))
                }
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
        let first = self.waiting.iter().position(|frame| frame.awaited.is_empty());
        let is_held_up = || self.stack.iter().any(|it| it.has_waited && it.awaited.is_empty());
        if let Some(first) = first.filter(|_| !is_held_up()) {
            self.stack.push(self.waiting.remove(first));
        }
    }

    /// Makes the first of the `earlier` pushes that waits for `kind`, and tells whether there is one.
    pub fn end_wait(&mut self, kind: Option<&str>, earlier: usize) -> bool {
        let sees = |frame: &Frame| has(frame.awaited, kind) && self.stack.len() <= frame.height;
        let Some(first) = self.waiting[..earlier].iter().position(sees) else { return false };
        self.stack.push(self.waiting.remove(first));
        true
    }

    /// Drops all that is pushed or waiting, and tells whether the input may end in all of it.
    pub fn abandon(&mut self, may_end: &[usize]) -> bool {
        let mut dropped = self.stack.drain(1..).chain(self.waiting.drain(..));
        dropped.all(|frame| may_end.contains(&frame.mode))
    }
}
