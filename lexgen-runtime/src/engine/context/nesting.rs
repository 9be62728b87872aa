//! The stack of modes and brackets.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::stack::Stack;
use super::window::{Frame, WIDTH, Window};
use crate::reason::MAX_DEPTH;
use crate::tables::{Action, Bracket, Effect, Role, Scope, Tables, Tag, tag};

/// How many frames the stack has with nothing open: that of `main`, and one below it, so that
/// a [`Window`] has room there.
const FLOOR: usize = 2;

/// A push that waits for a line to start, or for a token.
#[derive(Clone, Debug, PartialEq)]
struct Waiting {
    mode: u16,
    capture: Vec<u8>,
    opened: usize,
    /// The index of the kinds that it waits for, and how many modes were pushed when it began to.
    awaits: Option<(u16, usize)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Nesting {
    frames: Stack<Frame, WIDTH>,
    /// The text of each capture in use, one after another.
    captures: Stack<u8, 16>,
    /// For each, how many modes were pushed when it was made, and where its text starts.
    capture_marks: Stack<(u32, u32), 2>,
    waiting: VecDeque<Waiting>,
}

impl Nesting {
    pub const fn new() -> Self {
        Self {
            frames: Stack::new(Frame { scope: Scope::BOTTOM, opened: 0 }, FLOOR),
            captures: Stack::new(0, 0),
            capture_marks: Stack::new((0, 0), 0),
            waiting: VecDeque::new(),
        }
    }

    #[inline(always)]
    pub fn scope(&self) -> Scope {
        self.frames.as_slice()[self.frames.len - 1].scope
    }

    /// How many modes are pushed or waiting.
    #[inline]
    pub fn open_modes(&self) -> usize {
        self.scope().depth() + self.waiting.len()
    }

    /// How many frames the stack has.
    pub fn depth(&self) -> usize {
        self.frames.len
    }

    /// The depth of the outermost mode that `actions` pop, if they pop one that is pushed now.
    pub fn depth_left_by(&self, actions: &[Action]) -> Option<usize> {
        let (mut pushed, mut popped) = (0, 0);
        for action in actions {
            match action {
                Action::Push(_) => pushed += 1,
                Action::Pop if pushed > 0 => pushed -= 1,
                Action::Pop => popped += 1,
                _ => {}
            }
        }
        let frames = self.frames.as_slice().iter().enumerate().rev();
        let modes = frames.filter(|(_, frame)| frame.is_pushed_mode());
        modes.take(self.scope().depth().min(popped)).last().map(|(index, _)| index + 1)
    }

    pub fn open_brackets(&self) -> usize {
        self.frames.len - FLOOR - self.scope().depth()
    }

    /// Opens or closes a bracket as `role` says, unless that would pass the limit.
    #[inline]
    pub fn nest(&mut self, role: Role) -> bool {
        match role.bracket {
            Some(Bracket::Open(_)) if self.open_brackets() == MAX_DEPTH => return false,
            Some(Bracket::Close) if self.scope().has(Scope::NO_BRACKET) => {}
            Some(_) => self.apply(&Effect::new(role), 0),
            None => {}
        }
        true
    }

    fn apply(&mut self, effect: &Effect, opened: usize) {
        let mut window = self.window();
        window.apply(effect, Some(opened));
        window.close();
    }

    #[inline(always)]
    pub fn window(&mut self) -> Window<'_> {
        let (room, len) = self.frames.room(WIDTH / 2);
        Window::new(room, len)
    }

    /// Whether all that a window can open is within the limits.
    #[inline(always)]
    pub fn is_shallow(&self) -> bool {
        self.frames.len + WIDTH < MAX_DEPTH
    }

    /// The frames of the current mode: its own, then those of its brackets.
    fn current(&mut self) -> &mut [Frame] {
        let frames = self.frames.as_mut_slice();
        let own = frames.iter().rposition(|frame| frame.scope.has(Scope::NO_BRACKET));
        &mut frames[own.unwrap_or(0)..]
    }

    /// The text kept with the current mode.
    pub fn capture(&self) -> &[u8] {
        &self.captures.as_slice()[self.capture_marks.last().map_or(0, |mark| mark.1 as usize)..]
    }

    /// Whether `actions` keep the stack within its limit.
    pub fn has_room_for(&self, actions: &[Action]) -> bool {
        let (mut depth, mut waiting) = (self.scope().depth(), self.waiting.len());
        actions.iter().all(|action| {
            match action {
                Action::Push(_) => depth += 1,
                Action::PushAtNextLine(_) | Action::PushAfter(..) => waiting += 1,
                Action::Pop => depth = depth.saturating_sub(1),
                Action::Switch(_) | Action::Call(_) => {}
            }
            depth + waiting <= MAX_DEPTH
        })
    }

    /// Changes the mode for a match at `offset` that has `capture`.
    pub fn change(
        &mut self,
        action: Action,
        capture: Option<&[u8]>,
        offset: usize,
        tables: &Tables,
    ) {
        let effect = |mode: u16| {
            Effect::new(Role::NONE).with_change(action, tables.modes[usize::from(mode)].bit)
        };
        match action {
            Action::Push(mode) => {
                self.apply(&effect(mode), offset);
                self.keep(capture);
            }
            Action::Switch(mode) => {
                let effect = effect(mode);
                self.current().iter_mut().for_each(|frame| frame.scope = effect.scope(frame.scope));
                self.keep(capture);
            }
            Action::PushAtNextLine(mode) => self.wait(mode, capture, offset, None),
            Action::PushAfter(mode, kinds) => self.wait(mode, capture, offset, Some(kinds)),
            Action::Pop => drop(self.pop()),
            Action::Call(_) => {}
        }
    }

    fn wait(&mut self, mode: u16, capture: Option<&[u8]>, opened: usize, kinds: Option<u16>) {
        let capture = capture.unwrap_or(self.capture()).into();
        let awaits = kinds.map(|kinds| (kinds, self.scope().depth()));
        self.waiting.push_back(Waiting { mode, capture, opened, awaits });
    }

    /// Leaves the current mode, if it was pushed, and returns its frame.
    fn pop(&mut self) -> Option<Frame> {
        if self.scope().depth() == 0 {
            return None;
        }
        self.drop_capture();
        let (own, count) = (self.current()[0], self.current().len());
        self.frames.len -= count;
        Some(own)
    }

    /// Replaces the current mode's capture, if there is a new one.
    fn keep(&mut self, capture: Option<&[u8]>) {
        let Some(capture) = capture else { return };
        self.drop_capture();
        self.capture_marks.push((self.scope().depth() as u32, self.captures.len as u32));
        capture.iter().for_each(|&byte| self.captures.push(byte));
        self.current()[0].scope.0 |= u64::from(Scope::ANCHORED);
    }

    /// Drops the capture that the current mode made, if it made one.
    fn drop_capture(&mut self) {
        let depth = self.scope().depth() as u32;
        if let Some((_, start)) = self.capture_marks.last().filter(|mark| mark.0 == depth) {
            self.capture_marks.len -= 1;
            self.captures.len = start as usize;
        }
    }

    #[inline]
    pub fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// How many pushes are waiting.
    pub fn waits(&self) -> usize {
        self.waiting.len()
    }

    /// At the start of a line, makes the first waiting push, unless an earlier one is still open.
    pub fn start_line(&mut self, tables: &Tables) {
        if self.scope().0 & Scope::HAS_WAITED == 0
            && self.end_wait(self.waits(), |it| it.awaits.is_none(), tables)
        {
            self.current()[0].scope.0 |= Scope::HAS_WAITED;
        }
    }

    /// After a token of `kind`, makes the first push that waits for it, among the `earlier` ones
    /// that waited before it. A push sees no token of a mode that was pushed after it began
    /// to wait.
    pub fn follow(&mut self, kind: u16, earlier: usize, tables: &Tables) {
        let depth = self.scope().depth();
        let is_listed =
            |kinds: u16| tables.awaited[usize::from(kinds)].binary_search(&kind).is_ok();
        let sees = |(kinds, own_depth)| own_depth >= depth && is_listed(kinds);
        self.end_wait(earlier, |it| it.awaits.is_some_and(sees), tables);
    }

    /// Makes the first of `count` pushes whose wait `is_over`, and tells whether there is one.
    fn end_wait(
        &mut self,
        count: usize,
        is_over: impl Fn(&Waiting) -> bool,
        tables: &Tables,
    ) -> bool {
        let first = self
            .waiting
            .iter()
            .take(count)
            .position(is_over)
            .and_then(|it| self.waiting.remove(it));
        first
            .map(|it| self.change(Action::Push(it.mode), Some(&it.capture), it.opened, tables))
            .is_some()
    }

    /// Gives up on every mode that is pushed or waiting. Tells the error of the innermost in which
    /// the input may not end, and its offset.
    pub fn abandon(&mut self, tables: &Tables) -> Option<(Tag, usize)> {
        let waiting = core::mem::take(&mut self.waiting).into_iter().map(|it| (it.mode, it.opened));
        let pushed = core::iter::from_fn(|| self.pop()).map(|it| (it.scope.mode(), it.opened));
        let error = |(mode, opened): (u16, _)| (tables.modes[usize::from(mode)].unclosed, opened);
        let errors = pushed.chain(waiting).map(error).filter(|&(tag, _)| tag != tag::SKIP);
        errors.reduce(|innermost, _| innermost)
    }

    /// What a copy would allocate.
    pub fn heap_bytes(&self) -> usize {
        let waiting = self.waiting.iter().map(|it| size_of_val(it) + it.capture.len());
        let stacks = self.frames.heap_bytes() + self.capture_marks.heap_bytes();
        waiting.sum::<usize>() + stacks + self.captures.heap_bytes()
    }

    pub fn offsets(&mut self) -> impl Iterator<Item = &mut usize> {
        let pushed = self.frames.as_mut_slice().iter_mut().filter(|frame| frame.is_pushed_mode());
        let waiting = self.waiting.iter_mut().map(|waiting| &mut waiting.opened);
        pushed.map(|frame| &mut frame.opened).chain(waiting)
    }
}

#[cfg(feature = "trace")]
impl Nesting {
    /// The stack of modes, from the bottom.
    pub fn modes(&self) -> Vec<u16> {
        let scopes = self.frames.as_slice()[FLOOR - 1..].iter().map(|frame| frame.scope);
        scopes.filter(|scope| scope.has(Scope::NO_BRACKET)).map(Scope::mode).collect()
    }
}
