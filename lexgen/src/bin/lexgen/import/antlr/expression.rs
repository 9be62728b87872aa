//! The body of a rule, and the algebra that takes out what patterns cannot say.

use std::rc::Rc;

use super::characters::Set;

#[derive(Clone, PartialEq)]
pub enum Expression {
    Set(Set),
    Eof,
    /// A rule's name. Once names are resolved, only a recursive use is left as this.
    Call(String),
    Fragment(Rc<Fragment>),
    Sequence(Vec<Expression>),
    Choice(Vec<Expression>),
    Repeat {
        body: Box<Expression>,
        times: Times,
        is_lazy: bool,
    },
}

#[derive(PartialEq)]
pub struct Fragment {
    pub name: String,
    pub body: Expression,
    /// Whether recursion became a loop, which has the same texts in another order of preference.
    pub is_reordered: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Times {
    Optional,
    Any,
    Some,
}

use Expression::{Call, Choice, Eof, Repeat, Sequence};

impl Expression {
    pub const EMPTY: Self = Sequence(Vec::new());
    pub const NEVER: Self = Choice(Vec::new());

    pub fn set(set: Set) -> Self {
        if set.members.ranges().is_empty() { Self::NEVER } else { Self::Set(set) }
    }

    pub fn sequence(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut flat = Vec::new();
        for part in parts {
            match part {
                Sequence(inner) => flat.extend(inner),
                _ if part == Self::NEVER => return part,
                _ => flat.push(part),
            }
        }
        <[_; 1]>::try_from(flat).map_or_else(Sequence, |[only]| only)
    }

    pub fn choice(branches: impl IntoIterator<Item = Self>) -> Self {
        let flat: Vec<_> = branches.into_iter().flat_map(Self::into_branches).collect();
        <[_; 1]>::try_from(flat).map_or_else(Choice, |[only]| only)
    }

    pub fn repeat(self, times: Times, is_lazy: bool) -> Self {
        if self == Self::EMPTY || self == Self::NEVER {
            return if times == Times::Some { self } else { Self::EMPTY };
        }
        Repeat { body: Box::new(self), times, is_lazy }
    }

    pub fn into_branches(self) -> Vec<Self> {
        match self {
            Choice(branches) => branches,
            other => vec![other],
        }
    }

    /// What it stands for, if it is only a fragment's name.
    pub fn unwrapped(&self) -> &Self {
        match self {
            Self::Fragment(fragment) => fragment.body.unwrapped(),
            other => other,
        }
    }

    pub fn children(&self) -> &[Self] {
        match self {
            Self::Set(_) | Eof | Call(_) => &[],
            Self::Fragment(fragment) => std::slice::from_ref(&fragment.body),
            Sequence(parts) | Choice(parts) => parts,
            Repeat { body, .. } => std::slice::from_ref(body),
        }
    }

    /// The same node with other children. A fragment gives way to its body.
    pub fn map(&self, mut change: impl FnMut(&Self) -> Self) -> Self {
        match self {
            Self::Set(_) | Eof | Call(_) => self.clone(),
            Self::Fragment(fragment) => change(&fragment.body),
            Sequence(parts) => Self::sequence(parts.iter().map(change).collect::<Vec<_>>()),
            Choice(branches) => Self::choice(branches.iter().map(change)),
            Repeat { body, times, is_lazy } => change(body).repeat(*times, *is_lazy),
        }
    }

    pub fn has(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.has(test))
    }

    pub fn is_lazy(&self) -> bool {
        self.has(&|part| matches!(part, Repeat { is_lazy: true, .. }))
    }

    pub fn is_recursive(&self) -> bool {
        self.has(&|part| matches!(part, Call(_)))
    }

    /// Puts `new` for each part that passes `test`. Fragments with no such part keep their names.
    pub fn replace(&self, test: &dyn Fn(&Self) -> bool, new: &Self) -> Self {
        match self {
            _ if test(self) => new.clone(),
            _ if self.has(test) => self.map(|child| child.replace(test, new)),
            _ => self.clone(),
        }
    }

    pub fn without(&self, leaf: &Self) -> Self {
        self.replace(&|part| part == leaf, &Self::NEVER)
    }

    pub fn greedy(&self) -> Self {
        match self {
            Repeat { body, times, .. } => body.greedy().repeat(*times, false),
            _ if self.is_lazy() => self.map(Self::greedy),
            _ => self.clone(),
        }
    }

    pub fn matches_empty(&self) -> bool {
        match self {
            Self::Set(_) | Eof | Call(_) => false,
            Choice(branches) => branches.iter().any(Self::matches_empty),
            Repeat { times: Times::Optional | Times::Any, .. } => true,
            _ => self.children().iter().all(Self::matches_empty),
        }
    }

    /// All its texts but the empty one: `a?b*` gives `ab*|b+`.
    pub fn non_empty(&self) -> Self {
        match self {
            _ if !self.matches_empty() => self.clone(),
            Sequence(parts) => Self::choice((0..parts.len()).map(|first| {
                let rest = parts[first + 1..].iter().cloned();
                Self::sequence([parts[first].non_empty()].into_iter().chain(rest))
            })),
            Repeat { body, times: Times::Optional, .. } => body.non_empty(),
            Repeat { body, is_lazy, .. } => body.non_empty().repeat(Times::Some, *is_lazy),
            _ => self.map(Self::non_empty),
        }
    }

    /// The texts that lead up to `leaf` where nothing need follow it: `a(b|EOF)` gives `a` for `EOF`.
    pub fn leading_to(&self, leaf: &Self) -> Self {
        let is_leaf = |part: &Self| part == leaf;
        match self {
            _ if is_leaf(self) => Self::EMPTY,
            _ if !self.has(&is_leaf) => Self::NEVER,
            Sequence(parts) => {
                let is_needed = |part: &Self| !part.replace(&is_leaf, &Self::EMPTY).matches_empty();
                let first = parts.iter().rposition(is_needed).unwrap_or(0);
                Self::choice((first..parts.len()).filter(|&at| parts[at].has(&is_leaf)).map(|at| {
                    let before = parts[..at].iter().map(|part| part.without(leaf));
                    Self::sequence(before.chain([parts[at].leading_to(leaf)]))
                }))
            }
            Repeat { body, times: Times::Optional, .. } => body.leading_to(leaf),
            Repeat { body, is_lazy, .. } => Self::sequence([
                body.without(leaf).repeat(Times::Any, *is_lazy),
                body.leading_to(leaf),
            ]),
            _ => self.map(|child| child.leading_to(leaf)),
        }
    }

    /// The set for each character, if it is nothing but a row of sets.
    pub fn as_row(&self) -> Option<Vec<&Set>> {
        match self.unwrapped() {
            Self::Set(set) => Some(vec![set]),
            Sequence(parts) => parts.iter().try_fold(Vec::new(), |mut row, part| {
                row.extend(part.as_row()?);
                Some(row)
            }),
            _ => None,
        }
    }
}
