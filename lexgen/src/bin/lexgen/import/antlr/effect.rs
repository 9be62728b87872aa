//! What a rule's commands come to.

use std::collections::{BTreeMap, HashSet};

use heck::ToUpperCamelCase;

use super::syntax::{Command, DEFAULT_MODE, Grammar, Rule};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Visible,
    Hidden,
    Skip,
    More,
}

#[derive(Clone, PartialEq)]
pub enum Change {
    Push(String),
    Switch(String),
    Pop,
}

#[derive(Clone)]
pub struct Effect {
    pub kind: String,
    pub fate: Fate,
    pub changes: Vec<Change>,
}

/// What commands can name.
pub struct Names<'g> {
    pub kinds: HashSet<&'g str>,
    /// Each mode's name in the Tokens file.
    pub modes: BTreeMap<&'g str, String>,
    has_pop: bool,
}

impl<'g> Names<'g> {
    pub fn new(grammar: &'g Grammar) -> Self {
        let tokens = grammar.rules.iter().filter(|rule| !rule.is_fragment).map(|rule| &rule.name);
        let mut modes = BTreeMap::from([DEFAULT_MODE, "0"].map(|name| (name, "main".to_owned())));
        // Modes are variants of an enum, so their names must differ in more than case.
        let mut variants = HashSet::from(["Main".to_owned()]);
        for (original, _) in &grammar.modes {
            let mut name = original.clone();
            while !variants.insert(name.to_upper_camel_case()) {
                name += "_mode";
            }
            modes.insert(original, name);
        }
        let mut alternatives = grammar.rules.iter().flat_map(|rule| &rule.alternatives);
        Self {
            kinds: tokens.chain(&grammar.declared).map(String::as_str).collect(),
            modes,
            has_pop: alternatives.any(|it| it.commands.contains(&Command::Pop)),
        }
    }

    /// Runs `commands` in order. What cannot be carried over goes to `faults`.
    pub fn effect(&self, rule: &Rule, commands: &[Command], faults: &mut Vec<String>) -> Effect {
        let mut effect =
            Effect { kind: rule.name.clone(), fate: Fate::Visible, changes: Vec::new() };
        let mut is_hidden = false;
        for command in commands {
            match command {
                Command::Skip => effect.fate = Fate::Skip,
                Command::More => effect.fate = Fate::More,
                Command::Channel(name) => {
                    is_hidden = !matches!(&name[..], "0" | "DEFAULT_TOKEN_CHANNEL")
                }
                Command::Type(kind) if self.kinds.contains(&kind[..]) => {
                    (effect.kind, effect.fate) = (kind.clone(), Fate::Visible);
                }
                Command::Type(kind) => faults.push(format!("`{kind}` is no kind of this grammar")),
                Command::Pop => effect.changes.push(Change::Pop),
                Command::Push(mode) | Command::Switch(mode) => {
                    match self.modes.get(&mode[..]).cloned() {
                        // With nothing to pop them, pushes would only pile up to the limit.
                        Some(mode) if self.has_pop && matches!(command, Command::Push(_)) => {
                            effect.changes.push(Change::Push(mode));
                        }
                        Some(mode) => effect.changes.push(Change::Switch(mode)),
                        None => faults.push(format!("`{mode}` is no mode of this grammar")),
                    }
                }
            }
        }
        match effect.fate {
            Fate::Visible if is_hidden => effect.fate = Fate::Hidden,
            Fate::More if is_hidden => {
                faults.push("`more` hands its channel to the next match".into())
            }
            _ => {}
        }
        effect
    }
}

impl Effect {
    /// The actions as they stand after `->`.
    pub fn actions(&self) -> Vec<String> {
        let fate = match self.fate {
            Fate::Visible => None,
            Fate::Hidden => Some("hidden"),
            Fate::Skip => Some("skip"),
            Fate::More => Some("more"),
        };
        let changes = self.changes.iter().map(|change| match change {
            Change::Push(mode) => format!("push {mode}"),
            Change::Switch(mode) => format!("switch {mode}"),
            Change::Pop => "pop".to_owned(),
        });
        fate.map(str::to_owned).into_iter().chain(changes).collect()
    }
}
