//! Chooses the modes and the situations that scanners read.

use lexgen_runtime::tables::{Place, Previous, Scope};

use super::Source;
use crate::grammar::{ModeChange, ModeId, Rule, Spelling};
use crate::plan::situations::Situation;

/// Why scanners do not read a mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unread {
    /// It is only there to be extended.
    Mixin,
    /// One of its spellings repeats a capture, so they could not tell where it ends.
    RepeatsCapture,
    /// Modes that are nearer to `main` have taken all the bits.
    TooMany,
}

pub struct Coverage {
    pub unread: Vec<Option<Unread>>,
    /// `main`, then the modes that are read, nearest first.
    ranked: Vec<ModeId>,
    /// For each mode that a guess can come to from `main`, the likeliest mode below it.
    pub below: Vec<Option<ModeId>>,
    /// Whether any start depends on whether a line starts.
    pub asks_line: bool,
    pub situations: Vec<Situation>,
}

impl Coverage {
    pub fn new(source: &Source) -> Self {
        let modes = &source.options.modes;
        let mut own = vec![Vec::<&Rule>::new(); modes.len()];
        source
            .grammar
            .rules
            .iter()
            .filter(|it| it.has_context())
            .for_each(|it| own[it.mode].push(it));
        let rules_of = |mode: ModeId| {
            modes[mode].ancestors.iter().copied().chain([mode]).flat_map(|it| &own[it])
        };

        let mut unread = vec![None; modes.len()];
        modes
            .iter()
            .flat_map(|mode| &mode.ancestors)
            .for_each(|&it| unread[it] = Some(Unread::Mixin));
        let changes = own.iter().flatten().flat_map(|rule| &rule.actions.modes);
        changes
            .filter_map(|change| change.target())
            .chain([0])
            .for_each(|mode| unread[mode] = None);
        for (mode, unread) in unread.iter_mut().enumerate().filter(|(_, unread)| unread.is_none()) {
            let repeats = rules_of(mode).any(|rule| matches!(rule.spelling, Spelling::Template(_)));
            *unread = repeats.then_some(Unread::RepeatsCapture);
        }

        let (mut ranked, mut below, mut next) = (vec![0], vec![None; modes.len()], 0);
        below[0] = Some(0);
        while let Some(&from) = ranked.get(next).filter(|_| ranked.len() < Scope::MODES as usize) {
            for rule in rules_of(from) {
                let (mut top, mut under) = (from, below[from].unwrap_or(0));
                for change in &rule.actions.modes {
                    (top, under) = match *change {
                        ModeChange::Push(mode) => (mode, top),
                        ModeChange::Switch(mode) => (mode, under),
                        ModeChange::Pop => (under, below[under].unwrap_or(0)),
                        ModeChange::PushAtNextLine(_) => continue,
                    };
                    if below[top].is_none() && unread[top].is_none() {
                        below[top] = Some(under);
                        ranked.push(top);
                    }
                }
            }
            next += 1;
        }
        ranked.extend(
            (0..modes.len()).filter(|&mode| below[mode].is_none() && unread[mode].is_none()),
        );
        for mode in ranked.split_off(ranked.len().min(Scope::MODES as usize)) {
            (unread[mode], below[mode]) = (Some(Unread::TooMany), None);
        }

        let read = ranked.iter().filter(|&&mode| unread[mode].is_none());
        let has_bits = |it: &Situation| {
            u32::from(it.previous) < Previous::CLASSES && u32::from(it.bracket) < Scope::BRACKETS
        };
        let all = read.flat_map(|&mode| source.counts.all(mode)).filter(has_bits);
        let mut situations: Vec<_> =
            all.filter(|it| it.place.line == 0 && !it.place.is_end).collect();
        let at_line_start =
            |&it: &Situation| Situation { place: Place { line: 1, ..it.place }, ..it };
        let at_line_start: Vec<_> = situations.iter().map(at_line_start).collect();
        let asks_line = situations
            .iter()
            .zip(&at_line_start)
            .any(|(&a, &b)| source.start(a) != source.start(b));
        situations.extend(at_line_start.into_iter().filter(|_| asks_line));
        Self { unread, ranked, below, asks_line, situations }
    }

    /// The bit of `mode` in the engine's scope.
    pub fn mode_bit(&self, mode: ModeId) -> u32 {
        Scope::mode_bit(
            self.ranked.iter().position(|&it| it == mode).map_or(u32::MAX, |it| it as u32),
        )
    }
}
