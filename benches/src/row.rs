//! A row of the table, and the ways to make one.

use contender::{Contender, Loops};
use lexgen_runtime::Level;

use crate::shape::Shape;
use crate::side::Side::{self, Lexer, Library};

/// One corpus and the two sides that race over it. At least one side has a `Side::lexer`.
#[derive(Clone)]
pub struct Row {
    pub name: String,
    /// The mean and minimum that it counts towards.
    pub group: Option<String>,
    /// A corpus that `corpora.sh` installs.
    pub corpus: &'static str,
    pub shape: Shape,
    /// For the loops that read `ours::LEVEL`.
    pub level: Level,
    pub ours: Side,
    pub rival: Side,
}

impl Row {
    pub fn on(&self, size: &str, shape: Shape) -> Self {
        Self { name: format!("{}-on-{size}", self.name), shape, ..self.clone() }
    }

    pub fn matches(&self, filter: &str) -> bool {
        self.name.contains(filter)
            || self.group.as_ref().is_some_and(|group| group.contains(filter))
    }
}

/// The rows of one lexer on one corpus, each named `LANGUAGE-SUFFIX`.
#[derive(Clone, Copy)]
pub struct Subject {
    pub language: &'static str,
    pub corpus: &'static str,
    pub iterator: &'static Contender,
}

impl Subject {
    pub fn row(self, suffix: &str, ours: Side, rival: Side) -> Row {
        let name = format!("{}-{suffix}", self.language);
        Row {
            name,
            group: None,
            corpus: self.corpus,
            shape: Shape::Files,
            level: Level::best(),
            ours,
            rival,
        }
    }

    pub fn against(self, suffix: &str, rival: Side) -> Row {
        self.row(suffix, Lexer(self.iterator), rival)
    }

    pub fn against_iterator(self, interface: &'static Contender) -> Row {
        self.row(interface.name, Lexer(interface), Lexer(self.iterator))
    }
}

/// A lexer against logos, in both loops.
#[derive(Clone, Copy)]
pub struct Race {
    pub subject: Subject,
    pub parser: &'static Contender,
    pub logos: &'static Loops,
    /// The Tokens file that both follow, if they do. They must then find the same tokens.
    pub rules: Option<&'static str>,
}

impl Race {
    /// `LANGUAGE-SUFFIX` in `GROUP-for`, and `LANGUAGE-SUFFIX-parser` in `GROUP-parser`.
    pub fn rows(self, suffix: &str, group: &str) -> [Row; 2] {
        let for_loop = self.subject.against(suffix, self.rival(&self.logos.for_loop));
        let parser = self.subject.row(
            &format!("{suffix}-parser"),
            Lexer(self.parser),
            self.rival(&self.logos.parser),
        );
        [(for_loop, "for"), (parser, "parser")]
            .map(|(row, name)| Row { group: Some(format!("{group}-{name}")), ..row })
    }

    fn rival(self, logos: &'static Contender) -> Side {
        match self.rules {
            Some(_) => Lexer(logos),
            None => Library { name: "logos, no context", checksum: logos.checksum },
        }
    }
}
