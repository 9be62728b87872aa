//! The stacks of modes and brackets.

use alloc::collections::VecDeque;

use super::stack::Stack;
use crate::reason::MAX_DEPTH;
use crate::tables::{Action, Role};

/// Brackets up to this depth are kept without a branch.
const NEAR_BRACKETS: usize = 128;

/// A mode on the stack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    pub mode: u16,
    /// How many brackets were open when it was pushed.
    floor: u16,
    /// Whether it, or a frame below it, was pushed after waiting for a line.
    has_waited: bool,
    /// Where its capture starts in `captures`. That of the top frame runs to their end.
    capture_start: u32,
    capture_end: u32,
    /// The offset of the match that pushed it.
    pub opened: usize,
}

/// A push that waits for a line to start.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Waiting {
    mode: u16,
    capture_length: usize,
    opened: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Nesting {
    pub top: Frame,
    below: Stack<Frame, 4>,
    /// The class of each open bracket.
    brackets: Stack<u8, NEAR_BRACKETS>,
    captures: Stack<u8, 16>,
    waiting: VecDeque<Waiting>,
    waiting_captures: VecDeque<u8>,
}

impl Nesting {
    pub const fn new() -> Self {
        let top = Frame {
            mode: 0,
            floor: 0,
            has_waited: false,
            capture_start: 0,
            capture_end: 0,
            opened: 0,
        };
        Self {
            top,
            below: Stack::new(top),
            brackets: Stack::new(0),
            captures: Stack::new(0),
            waiting: VecDeque::new(),
            waiting_captures: VecDeque::new(),
        }
    }

    /// How many modes are pushed.
    #[inline]
    pub fn depth(&self) -> usize {
        self.below.len
    }

    /// How many modes are pushed or waiting.
    #[inline]
    pub fn open_modes(&self) -> usize {
        self.depth() + self.waiting.len()
    }

    pub fn open_brackets(&self) -> usize {
        self.brackets.len
    }

    /// The class of the innermost bracket opened in this mode.
    #[inline(always)]
    pub fn bracket(&self) -> u8 {
        self.brackets.last().filter(|_| self.brackets.len > self.top.floor.into()).unwrap_or(0)
    }

    /// Whether `nest_quickly` may be used on all the tokens of a window, and on one more.
    #[inline(always)]
    pub fn is_shallow(&self) -> bool {
        self.brackets.len < NEAR_BRACKETS - 65
    }

    /// Applies `role` without a branch: a token that opens nothing writes above the top.
    #[inline(always)]
    pub fn nest_quickly(&mut self, role: &Role) {
        let Stack { near, len, .. } = &mut self.brackets;
        near[*len % NEAR_BRACKETS] = role.bracket;
        *len = (*len as isize + isize::from(role.nesting)).max(self.top.floor as isize) as usize;
    }

    /// Applies `role`, unless that would pass the limit.
    pub fn nest(&mut self, role: &Role) -> bool {
        match role.nesting {
            _ if self.is_shallow() => self.nest_quickly(role),
            1 if self.brackets.len == MAX_DEPTH => return false,
            1 => self.brackets.push(role.bracket),
            -1 if self.brackets.len > self.top.floor.into() => {
                self.brackets.truncate(self.brackets.len - 1)
            }
            _ => {}
        }
        true
    }

    /// The text kept with the current mode.
    pub fn capture(&self) -> &[u8] {
        &self.captures.as_slice()[self.top.capture_start as usize..self.top.capture_end as usize]
    }

    /// Whether `actions` keep the stack within its limit.
    pub fn has_room_for(&self, actions: &[Action]) -> bool {
        let mut depth = self.depth();
        let mut waiting = self.waiting.len();
        actions.iter().all(|action| {
            match action {
                Action::Push(_) => depth += 1,
                Action::PushAtNextLine(_) => waiting += 1,
                Action::Pop => depth = depth.saturating_sub(1),
                Action::Switch(_) | Action::Call(_) => {}
            }
            depth + waiting <= MAX_DEPTH
        })
    }

    /// Changes the mode for a match at `offset` that has `capture`.
    pub fn apply(&mut self, action: Action, capture: Option<&[u8]>, offset: usize) {
        match action {
            Action::Push(mode) => {
                self.push(mode, offset);
                self.keep(capture);
            }
            Action::PushAtNextLine(mode) => {
                let own = self.top.capture_start as usize..self.top.capture_end as usize;
                let text = capture.unwrap_or(&self.captures.as_slice()[own]);
                self.waiting_captures.extend(text);
                let capture_length = text.len();
                self.waiting.push_back(Waiting { mode, capture_length, opened: offset });
            }
            Action::Switch(mode) => {
                self.top.mode = mode;
                self.keep(capture);
            }
            Action::Pop => {
                if let Some(frame) = self.below.pop() {
                    self.brackets.truncate(self.top.floor.into());
                    self.captures.truncate(frame.capture_end as usize);
                    self.top = frame;
                }
            }
            Action::Call(_) => {}
        }
    }

    fn push(&mut self, mode: u16, opened: usize) {
        self.below.push(self.top);
        self.top = Frame { mode, floor: self.brackets.len as u16, opened, ..self.top };
    }

    /// Replaces the top frame's capture, if there is a new one.
    fn keep<'a>(&mut self, capture: Option<impl IntoIterator<Item = &'a u8>>) {
        let Some(capture) = capture else { return };
        self.top.capture_start = self.below.last().map_or(0, |frame| frame.capture_end);
        self.captures.truncate(self.top.capture_start as usize);
        capture.into_iter().for_each(|&byte| self.captures.push(byte));
        self.top.capture_end = self.captures.len as u32;
    }

    #[inline]
    pub fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// At the start of a line, makes the first waiting push, unless an earlier one is still open.
    pub fn start_line(&mut self) {
        if self.top.has_waited {
            return;
        }
        if let Some(Waiting { mode, capture_length, opened }) = self.waiting.pop_front() {
            let mut captures = core::mem::take(&mut self.waiting_captures);
            self.push(mode, opened);
            self.top.has_waited = true;
            self.keep(Some(captures.range(..capture_length)));
            captures.drain(..capture_length);
            self.waiting_captures = captures;
        }
    }

    /// Gives up on every mode that is pushed or waiting, and tells the innermost and its offset.
    pub fn abandon(&mut self) -> Option<(u16, usize)> {
        let pushed = (self.depth() > 0).then_some((self.top.mode, self.top.opened));
        let innermost =
            pushed.or(self.waiting.front().map(|waiting| (waiting.mode, waiting.opened)));
        (0..self.depth()).for_each(|_| self.apply(Action::Pop, None, 0));
        self.waiting.clear();
        self.waiting_captures.clear();
        innermost
    }

    /// What a copy would allocate.
    pub fn heap_bytes(&self) -> usize {
        let waiting = self.waiting.len() * size_of::<Waiting>() + self.waiting_captures.len();
        waiting + self.below.heap_bytes() + self.brackets.heap_bytes() + self.captures.heap_bytes()
    }

    pub fn offsets(&mut self) -> impl Iterator<Item = &mut usize> {
        // The bottom frame was never opened.
        let frames = self.below.as_mut_slice().iter_mut().chain([&mut self.top]).skip(1);
        let frames = frames.map(|frame| &mut frame.opened);
        frames.chain(self.waiting.iter_mut().map(|waiting| &mut waiting.opened))
    }
}
