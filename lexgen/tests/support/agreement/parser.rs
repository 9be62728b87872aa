//! Uses a lexer in every way that a parser may, at random, and holds it to its [`Course`].

use std::rc::Rc;

use fastrand::Rng;
use lexgen_runtime::tables::{Action, Test};
use lexgen_runtime::{Checkpoint, Kind, Level, Lexer, Work};

use super::course::{Course, Steer, View};
use super::{Checked, HookState, Subject, random_level, random_range};

/// Each change of mode or of offset costs a new course.
const MOST_CHANGES: usize = 4;

/// Bounds on depths and distances, around the sizes of batches and past a block of the lanes.
const SCALES: [usize; 10] = [1, 1, 2, 2, 4, 4, 20, 70, 300, 2000];

pub struct Parser<'t, K: Kind, S> {
    subject: Subject<'t>,
    text: &'t str,
    lexer: Lexer<'t, K, S>,
    level: Level,
    with_hidden: bool,
    place: Place<K, S>,
    /// The first is at the start of the text.
    checkpoints: Vec<(Place<K, S>, Checkpoint<S>)>,
    changes_left: usize,
    /// Whether a peek may make calls or scans, which discarding it does not undo.
    calls_early: bool,
}

#[derive(Clone)]
struct Place<K: Kind, S> {
    course: Rc<Course<K, S>>,
    position: usize,
    /// The position after the furthest token peeked at.
    peeked_to: usize,
}

impl<'t, K: Checked<S>, S: HookState> Parser<'t, K, S> {
    pub fn new(subject: Subject<'t>, text: &'t str, rng: &mut Rng) -> Self {
        let course = Rc::new(Course::new(subject.tables, text, Vec::new()));
        Self::on_course(subject, text, course, rng)
    }

    fn on_course(
        subject: Subject<'t>,
        text: &'t str,
        course: Rc<Course<K, S>>,
        rng: &mut Rng,
    ) -> Self {
        let Subject { tables, with_hidden } = subject;
        let level = random_level(rng);
        let lexer = subject.lexer(text).with_level(level);
        let place = Place { course, position: 0, peeked_to: 0 };
        let mut actions = tables.rules.iter().flat_map(|rule| rule.actions);
        let mut tests = tables.rules.iter().flat_map(|rule| rule.tests);
        Self {
            checkpoints: vec![(place.clone(), lexer.checkpoint())],
            changes_left: MOST_CHANGES,
            calls_early: actions.any(|action| matches!(action, Action::Call(_)))
                && tests.any(|test| matches!(test, Test::Hook(_)))
                || tables.rules.iter().any(|rule| rule.scan.is_some()),
            subject,
            text,
            lexer,
            level,
            with_hidden,
            place,
        }
    }

    /// Drops the lexer wherever it is, and starts a new one.
    #[allow(dead_code, reason = "only one of the crates that share this module calls it")]
    pub fn restart(&mut self, rng: &mut Rng) {
        let course = self.checkpoints[0].0.course.clone();
        *self = Self::on_course(self.subject, self.text, course, rng);
    }

    /// Makes a number of moves that suits the text, and then takes the rest of the tokens.
    pub fn run(mut self, rng: &mut Rng) -> (Level, Work) {
        for _ in 0..8 + self.place.course.tokens.len().min(50) {
            self.make_move(rng);
        }
        while self.take() {}
        (self.level, self.lexer.work())
    }

    pub fn make_move(&mut self, rng: &mut Rng) {
        let may_discard = !self.calls_early || self.place.position >= self.place.peeked_to;
        match rng.u8(..32) {
            0..6 => self.peek(random_distance(rng)),
            6..8 => self.take_if(rng.bool()),
            8..12 => self.checkpoints.push((self.place.clone(), self.lexer.checkpoint())),
            12..15 => self.rewind(rng),
            15 => self.lexer = self.lexer.clone(),
            16 => self.try_copy(rng),
            17 if may_discard => _ = self.lexer.state_mut(),
            18 | 19 if may_discard && self.changes_left > 0 => self.steer(rng),
            20 if !self.calls_early && rng.u8(..4) == 0 => self.show_hidden(),
            21..24 => self.take_many(Some(random_distance(rng).min(300)), rng),
            _ => self.take_many(None, rng),
        }
        self.check_view();
    }

    fn peek(&mut self, depth: usize) {
        let Place { course, position, peeked_to } = &mut self.place;
        let (expected, after) = course.nth(*position, depth, self.with_hidden);
        assert_eq!(
            self.lexer.peek_nth(depth),
            expected,
            "peek_nth({depth}) at {position}, after {:?}",
            course.changes
        );
        *peeked_to = after.max(*peeked_to);
    }

    /// Takes a token, and tells whether there was one.
    fn take(&mut self) -> bool {
        let Place { course, position, .. } = &mut self.place;
        let (expected, after) = course.nth(*position, 0, self.with_hidden);
        assert_eq!(self.lexer.next(), expected, "next at {position}, after {:?}", course.changes);
        *position = after;
        expected.is_some()
    }

    /// Takes a run of tokens, with a peek to any `depth` before each.
    fn take_many(&mut self, depth: Option<usize>, rng: &mut Rng) {
        for _ in 0..=random_distance(rng) {
            depth.inspect(|&depth| self.peek(depth));
            if !self.take() {
                break;
            }
        }
    }

    fn take_if(&mut self, is_wanted: bool) {
        let Place { course, position, peeked_to } = &mut self.place;
        let (next, after) = course.nth(*position, 0, self.with_hidden);
        let expected = next.filter(|_| is_wanted);
        assert_eq!(self.lexer.next_if(|_| is_wanted), expected, "next_if at {position}");
        *peeked_to = after.max(*peeked_to);
        *position = expected.map_or(*position, |_| after);
    }

    /// Goes back, or on, to the last checkpoint or to any.
    fn rewind(&mut self, rng: &mut Rng) {
        let chosen =
            if rng.bool() { self.checkpoints.last() } else { rng.choice(&self.checkpoints) };
        let (place, checkpoint) = chosen.unwrap();
        self.lexer.rewind(checkpoint);
        self.place = place.clone();
    }

    /// Runs a copy of the lexer for a while, and then goes on with the original.
    fn try_copy(&mut self, rng: &mut Rng) {
        let (copy, place) = (self.lexer.clone(), self.place.clone());
        let original = std::mem::replace(&mut self.lexer, copy);
        self.check_view();
        self.take_many(None, rng);
        (self.lexer, self.place) = (original, place);
    }

    fn steer(&mut self, rng: &mut Rng) {
        let mode = rng.usize(..self.subject.tables.modes.len());
        let changes = [
            Steer::Push(mode),
            Steer::Switch(mode),
            Steer::Pop,
            Steer::CloseBlock,
            Steer::Seek(random_range(self.text, rng).start),
        ];
        let (change, place) = (rng.choice(changes).unwrap(), &mut self.place);
        change.apply(&mut self.lexer);
        let changes = [&place.course.changes[..], &[(place.position, change)]].concat();
        place.course = Rc::new(Course::new(self.subject.tables, self.text, changes));
        self.changes_left -= 1;
    }

    fn show_hidden(&mut self) {
        // A clone would leave the batch and the lanes behind.
        let lexer = std::mem::replace(&mut self.lexer, self.subject.lexer(""));
        (self.lexer, self.with_hidden) = (lexer.with_hidden(), true);
    }

    fn check_view(&self) {
        let Place { course, position, peeked_to } = &self.place;
        let (mut found, expected) =
            (View::of(&self.lexer, self.subject.tables), &course.views[*position]);
        if self.calls_early && position < peeked_to {
            found.state = expected.state.clone();
        }
        assert_eq!(&found, expected, "at {position}, after {:?}", course.changes);
    }
}

fn random_distance(rng: &mut Rng) -> usize {
    let scale = rng.choice(SCALES).unwrap();
    rng.usize(..scale)
}
