//! Guesses at the context, as far as that changes where matches end.
//!
//! A guess is a [`Situation`]. Classes that open every match alike count as one, so that most files
//! have a single guess for each mode. Of each stack only the top is kept: `pop` leads to the mode
//! that is usually below, and a closing bracket to none.

use std::collections::HashMap;

use lexgen_runtime::tables::{Bracket, Gap, Place, Role, tag};

use super::openings::Openings;
use super::outcomes::Outcome;
use crate::grammar::ModeChange;
use crate::plan::situations::Situation;

/// How many zero-width rules in a row are followed into other modes.
const MAX_HOPS: usize = 4;

pub struct Guesser<'p> {
    openings: &'p Openings<'p>,
    /// For each class that is covered, the first that is like it.
    previous: Vec<u16>,
    brackets: Vec<u16>,
    gaps: Vec<u16>,
    /// Whether the start of a line changes any extent.
    tracks_lines: bool,
    /// For each state, whether its match may yet leave the previous token as it is.
    may_be_trivia: Vec<bool>,
}

impl<'p> Guesser<'p> {
    pub fn new(openings: &'p Openings) -> Self {
        let (source, situations) = (&openings.source, &openings.coverage.situations);
        // Situations that open every match alike get the same number.
        let (mut by_starts, mut by_signature) = (HashMap::new(), HashMap::new());
        let mut number = |situation: Situation| {
            *by_starts.entry(source.start(situation)).or_insert_with(|| {
                let of_symbol = |symbol| {
                    (
                        openings.extent(openings.progress(situation, symbol)),
                        hop(openings, situation, symbol),
                    )
                };
                let signature: Vec<_> = (0..openings.symbols.list.len()).map(of_symbol).collect();
                let next = by_signature.len();
                *by_signature.entry(signature).or_insert(next)
            })
        };
        let numbers: Vec<usize> = situations.iter().map(|&it| number(it)).collect();
        let first_alike = |class: fn(&Situation) -> u16| {
            let mut by_class =
                vec![
                    Vec::new();
                    situations.iter().map(class).max().map_or(1, |it| usize::from(it) + 1)
                ];
            situations
                .iter()
                .zip(&numbers)
                .for_each(|(it, number)| by_class[usize::from(class(it))].push(number));
            by_class
                .iter()
                .map(|own| by_class.iter().take_while(|&it| it != own).count() as u16)
                .collect::<Vec<_>>()
        };
        let previous = first_alike(|it| it.previous);
        let is_trivia = |tag| Role::of(source.roles, tag, source.kind(tag)).previous.is_none();
        let may_be_trivia = |&label: &u16| match source.rules.indexes(label) {
            Some(_) => source.rules.choice(label).any(|rule| is_trivia(rule.tag)),
            None => label != tag::NONE && is_trivia(label),
        };
        let gaps = first_alike(|it| it.place.gap as u16);
        let tracks_previous = previous.iter().chain(&gaps).any(|&class| class != 0);
        Self {
            openings,
            brackets: first_alike(|it| it.bracket.into()),
            tracks_lines: first_alike(|it| it.place.line.into()).contains(&1),
            may_be_trivia: if tracks_previous {
                source.dfa.leading_to(may_be_trivia)
            } else {
                Vec::new()
            },
            previous,
            gaps,
        }
    }

    /// The guess that stands for `situation`, if that is covered.
    pub fn of(&self, situation: Situation) -> Option<Situation> {
        let Openings { coverage, source, .. } = self.openings;
        coverage.unread[situation.mode].is_none().then_some(())?;
        // A mode that no guess leads to makes do with the states of one that it extends.
        let ancestors = source.options.modes[situation.mode].ancestors.iter().copied();
        let sibling =
            |&mode: &usize| coverage.below[mode].is_some() && coverage.unread[mode].is_none();
        let stand_in = ancestors.filter(|_| coverage.below[situation.mode].is_none()).find(sibling);
        Some(Situation {
            mode: stand_in.unwrap_or(situation.mode),
            previous: *self.previous.get(usize::from(situation.previous))?,
            bracket: *self.brackets.get(usize::from(situation.bracket))? as u8,
            place: self.place(situation.place.line > 0, situation.place.gap),
        })
    }

    pub fn place(&self, starts_line: bool, gap: Gap) -> Place {
        let gap = self.gaps.get(gap as usize).map_or(Gap::Empty, |&it| Gap::ALL[usize::from(it)]);
        Place { line: (starts_line && self.tracks_lines).into(), is_end: false, gap }
    }

    /// Whether the previous token may still matter once a match has come to `state`.
    pub fn keeps_previous(&self, state: usize) -> bool {
        self.may_be_trivia.get(state) == Some(&true)
    }

    /// The guess in which a match that starts with the symbol at this index truly opens.
    pub fn before(&self, guess: Situation, symbol: usize) -> Situation {
        let hop =
            |guess| hop(self.openings, guess, symbol).map(|outcome| self.after(guess, outcome));
        std::iter::successors(Some(guess), |&guess| hop(guess))
            .take(MAX_HOPS)
            .last()
            .unwrap_or(guess)
    }

    /// The guess after a match of `outcome`.
    pub fn after(&self, guess: Situation, outcome: Outcome) -> Situation {
        let Openings { coverage, source, .. } = self.openings;
        let role = Role::of(source.roles, source.tag(outcome), source.kind(source.tag(outcome)));
        let changes = source.written(outcome).map_or(&[][..], |rule| &rule.actions.modes);
        let mode = changes.iter().fold(guess.mode, |mode, change| match *change {
            ModeChange::Push(new) | ModeChange::Switch(new) => new,
            ModeChange::Pop => coverage.below[mode].unwrap_or(0),
            ModeChange::PushAtNextLine(_) => mode,
        });
        let bracket = match role.bracket {
            _ if !changes.is_empty() => 0,
            Some(Bracket::Open(class)) => class,
            Some(Bracket::Close) => 0,
            None => guess.bracket,
        };
        let previous = role.previous.unwrap_or(guess.previous);
        let place =
            Place { gap: role.previous.map_or(guess.place.gap, |_| Gap::Empty), ..guess.place };
        // To stay where it is lets a scanner fall into step again after a mode that it cannot read.
        self.of(Situation { mode, previous, bracket, place }).unwrap_or(guess)
    }
}

/// The zero-width rule that surely changes the mode before the symbol at this index.
fn hop(openings: &Openings, situation: Situation, symbol: usize) -> Option<Outcome> {
    let changes_mode = |&outcome: &Outcome| {
        openings.source.written(outcome).is_some_and(|rule| !rule.actions.modes.is_empty())
    };
    openings.progress(situation, symbol).fires.filter(changes_mode)
}
