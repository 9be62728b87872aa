//! Says for each node what its match is, and in which situations.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use lexgen_runtime::tables::{Clause, Extra, MAX_NEXT_SETS, Previous, Reason, Scope, tag};

use super::nodes::{Content, Node};
use super::openings::{Openings, Progress, group};
use crate::plan::bytes::Bytes;
use crate::plan::situations::Situation;

/// Each takes 64 bytes.
const MAX_CLAUSES: usize = 8192;
/// A longer list would take longer to try than the matcher does.
const MAX_IN_LIST: usize = 12;

/// Every combination of some modes, brackets, previous tokens and places, each as their bits.
type Product = [u32; 4];

pub struct Clauses<'p> {
    openings: &'p Openings<'p>,
    pub all: Vec<Clause>,
    pub next_sets: Vec<Bytes>,
    pub is_truncated: bool,
    /// The bits that the engine's words can have.
    possible: Product,
    /// The index at which each list starts.
    lists: HashMap<Vec<Clause>, u16>,
    /// For sets of situations, the products that make them up.
    covers: HashMap<Vec<usize>, Vec<Product>>,
}

impl<'p> Clauses<'p> {
    pub fn new(openings: &'p Openings) -> Self {
        let Openings { source, coverage, .. } = openings;
        let possible = [
            (0..source.starts.len()).fold(0, |bits, mode| bits | coverage.mode_bit(mode)),
            (0..source.counts.brackets)
                .fold(0, |bits, class| bits | Scope::bracket_bit(class as u8)),
            (0..source.counts.previous).fold(0, |bits, class| bits | Previous::of(class).0 as u32),
            coverage.situations.iter().fold(0, |bits, it| bits | u32::from(it.place.bit())),
        ];
        let (all, lists) = (vec![Clause::REDO], HashMap::from([(vec![Clause::REDO], 0)]));
        Self {
            openings,
            all,
            next_sets: Vec::new(),
            is_truncated: false,
            possible,
            lists,
            covers: HashMap::new(),
        }
    }

    /// The index of the first clause for `node`.
    pub fn list(&mut self, node: &Node) -> u16 {
        let Openings { source, coverage, .. } = self.openings;
        let mut by_clause: Vec<(Clause, Vec<usize>)> = Vec::new();
        match &node.content {
            Content::Matching(threads, _) => {
                for thread in threads {
                    self.endings(thread.progress)
                        .into_iter()
                        .for_each(|it| group(&mut by_clause, it, [thread.set]));
                }
            }
            Content::Closed(outcome, sets) => {
                by_clause.extend(source.clause(*outcome, coverage).map(|it| (it, sets.clone())))
            }
            Content::Lost | Content::LostInHidden | Content::Entry | Content::Body(..) => {}
        }
        let mut list = Vec::new();
        for (clause, sets) in by_clause {
            list.extend(self.cover(sets).into_iter().map(|product| (clause, product)));
        }
        list.sort_by_key(|&(clause, product)| {
            Reverse(self.likelihood(clause, product, node.guess))
        });
        let conditional = |&(clause, product): &(Clause, Product)| {
            let [modes, brackets, previous, places] =
                std::array::from_fn(|it| self.possible[it] & !product[it]);
            clause.unless(modes | brackets, previous, clause.unless[2]).unless_at(places as u8)
        };
        self.is_truncated |= list.len() > MAX_IN_LIST;
        let mut list: Vec<_> = list.iter().take(MAX_IN_LIST).map(conditional).collect();
        if !list.last().is_some_and(|last| last.case(source.roles).always_holds()) {
            list.push(Clause::REDO);
        }
        if !self.lists.contains_key(&list) && self.all.len() + list.len() > MAX_CLAUSES {
            self.is_truncated = true;
            return 0;
        }
        *self.lists.entry(list).or_insert_with_key(|list| {
            self.all.extend(list);
            (self.all.len() - list.len()) as u16
        })
    }

    /// The clauses for a match that ends at `progress`, each with its test of the next byte.
    fn endings(&mut self, progress: Progress) -> Vec<Clause> {
        let Openings { source, coverage, symbols, .. } = self.openings;
        let label = source.label(progress);
        // A rule with a closer has only opened here.
        let whole = |outcome| {
            source
                .clause(outcome, coverage)
                .filter(|_| source.written(outcome).is_none_or(|it| it.closer.is_none()))
        };
        if let Some(outcome) = progress.fires {
            return whole(outcome).into_iter().collect();
        } else if label == tag::NONE && progress.may_be_unexpected {
            let tag = Reason::UnexpectedCharacter.tag();
            let joins = source.options.joins_unmatched;
            return vec![Clause {
                extra: Extra::Unexpected,
                joins,
                ..Clause::new(tag, source.kind(tag))
            }];
        } else if !source.is_tested(label) {
            return source
                .winner(label, symbols.list[0])
                .sure
                .and_then(whole)
                .into_iter()
                .collect();
        }
        let mut by_clause = Vec::new();
        for &next in symbols.list.iter().filter(|symbol| symbol.bytes != 0) {
            let clause = source.winner(label, next).sure.and_then(whole);
            clause.into_iter().for_each(|clause| group(&mut by_clause, clause, [next.bytes]));
        }
        let mut tested = |(clause, bytes): (Clause, Vec<Bytes>)| {
            Some(clause.unless(0, 0, self.next_bit(bytes.iter().sum())?))
        };
        by_clause.into_iter().filter_map(&mut tested).collect()
    }

    /// The bit for the test that `bytes` pass, while there are bits.
    fn next_bit(&mut self, bytes: Bytes) -> Option<u32> {
        if !self.next_sets.contains(&bytes) && self.next_sets.len() < MAX_NEXT_SETS {
            self.next_sets.push(bytes);
        }
        let index = self.next_sets.iter().position(|&known| known == bytes);
        self.is_truncated |= index.is_none();
        Some(1 << index?)
    }

    /// Products that together are the situations of `sets`. Those that differ in one dimension only
    /// are merged, a dimension at a time.
    fn cover(&mut self, sets: Vec<usize>) -> Vec<Product> {
        let Openings { coverage, sets: all, .. } = self.openings;
        let product = |it: &Situation| {
            [
                coverage.mode_bit(it.mode),
                Scope::bracket_bit(it.bracket),
                Previous::of(it.previous).0 as u32,
                it.place.bit().into(),
            ]
        };
        let cover = |sets: &Vec<usize>| {
            let products = sets.iter().flat_map(|&set| all[set].iter()).map(product).collect();
            [3, 2, 1, 0].into_iter().fold(products, |products: Vec<Product>, dimension| {
                let mut merged = BTreeMap::new();
                for mut product in products {
                    let bits = std::mem::take(&mut product[dimension]);
                    merged.entry(product).or_insert(product)[dimension] |= bits;
                }
                merged.into_values().collect()
            })
        };
        self.covers.entry(sets).or_insert_with_key(cover).clone()
    }

    /// The likeliest clause goes first, since trying another takes a branch.
    fn likelihood(
        &self,
        clause: Clause,
        [modes, brackets, previous, _]: Product,
        guess: Situation,
    ) -> impl Ord + use<> {
        let is_at_home = modes & self.openings.coverage.mode_bit(guess.mode) != 0;
        let next = self
            .next_sets
            .get(clause.unless[2].trailing_zeros() as usize)
            .map_or(128, |it| it.count_ones());
        // The first class of each is the commonest: no bracket, and the most kinds.
        let weight = |bits: u32| bits.count_ones() + 2 * (bits & 1);
        (is_at_home, weight(brackets) * weight(previous) * next)
    }
}
