//! Prints a rule set as a Tokens file.

use std::fmt::{Display, Formatter, Result};

use super::{Action, Change, Closer, Condition, Layout, Rule, RuleSet, Spelling};

impl Display for RuleSet {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        if self.keep_bom {
            writeln!(f, "%bom keep")?;
        }
        let mut mode = 0;
        for rule in &self.rules {
            if rule.context.mode != mode {
                mode = rule.context.mode;
                writeln!(f, "%mode {}", mode_name(mode))?;
            }
            writeln!(f, "{rule}")?;
        }
        let has_rule = |kind| self.rules.iter().any(|rule| rule.kind.as_deref() == Some(kind));
        for kind in self.kinds().into_iter().filter(|&kind| !has_rule(kind)) {
            writeln!(f, "{kind}")?;
        }
        write!(f, "{}", self.layout)
    }
}

impl Display for Layout {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        for (mode, parents) in (1..).zip(&self.parents) {
            let extends = if parents.is_empty() { "" } else { " extends " };
            let parents = Vec::from_iter(parents.iter().copied().map(mode_name)).join(" ");
            writeln!(f, "%mode {}{extends}{parents}", mode_name(mode))?;
        }
        if !self.parents.is_empty() {
            // Templates need some rule to capture their name, whichever rules shrinking removes.
            writeln!(f, "%mode unused\n%skip /(?<kept>x)/ -> push unused")?;
        }
        if self.joins_unmatched {
            writeln!(f, "%unmatched join")?;
        }
        if self.stops_at_opener {
            writeln!(f, "%unclosed opener")?;
        }
        for (directive, kinds) in [
            ("%may-end", &self.may_end.iter().copied().map(mode_name).collect()),
            ("%trivia", &self.trivia),
            ("%brackets", &self.brackets.concat()),
            ("%indent INDENT DEDENT after", &self.line_enders),
        ] {
            if !kinds.is_empty() {
                let is_continued = self.continued && directive.starts_with("%indent");
                let tail = if is_continued { r" continued '\\'" } else { "" };
                writeln!(f, "{directive} {}{tail}", kinds.join(" "))?;
            }
        }
        Ok(())
    }
}

impl Display for Rule {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let Self { kind, spelling, action, context } = self;
        write!(f, "{} {spelling}", kind.as_deref().unwrap_or("%skip"))?;
        if let Some(Closer { text, nested, escape }) = context.closer {
            for (word, text) in [("..", Some(text)), ("nested", nested), ("escape", escape)] {
                text.map_or(Ok(()), |text| write!(f, " {word} {}", Spelling::exact(text)))?;
            }
        }
        for (wanted, condition) in &context.conditions {
            write!(f, " {}{condition}", if *wanted { "" } else { "not " })?;
        }
        if context.first {
            write!(f, " first")?;
        }
        let fate = match action {
            Action::Yield => None,
            Action::Skip => kind.as_ref().map(|_| "skip"),
            Action::Hide => Some("hidden"),
            Action::More => Some("more"),
            Action::Join => Some("join"),
            Action::JoinHidden => Some("join, hidden"),
            Action::Error => Some("error \"refused\""),
        };
        let mut actions = Vec::from_iter(context.changes.iter().map(Change::to_string));
        let hooks = [context.calls.then_some("call note"), context.scans.then_some("scan finish")];
        actions.extend(fate.into_iter().chain(hooks.into_iter().flatten()).map(Into::into));
        if actions.is_empty() { Ok(()) } else { write!(f, " -> {}", actions.join(", ")) }
    }
}

impl Display for Condition {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::After(members) => write!(f, "after {}", members.join(" ")),
            Self::Inside(members) => write!(f, "inside {}", members.join(" ")),
            Self::Before(choices) => {
                let choices = Vec::from_iter(choices.iter().map(Spelling::to_string));
                write!(f, "before {}", choices.join(" | "))
            }
            Self::AtStart => write!(f, "at start"),
            Self::AtLineStart => write!(f, "at line-start"),
            Self::AtEnd => write!(f, "at end"),
            Self::Hook => write!(f, "if allows"),
        }
    }
}

impl Display for Change {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match *self {
            Self::Push(mode) => write!(f, "push {}", mode_name(mode)),
            Self::PushAtNextLine(mode) => write!(f, "push {} next-line", mode_name(mode)),
            Self::Switch(mode) => write!(f, "switch {}", mode_name(mode)),
            Self::Pop => write!(f, "pop"),
        }
    }
}

impl Display for Spelling {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Pattern(pattern) => write!(f, "/{}/", pattern.replace('/', r"\/")),
            Self::Capturing([before, group, after]) => {
                write!(f, "/(?:{before})(?<kept>{group})(?:{after})/")
            }
            Self::Template(text) => Self::exact(*text).fmt(f),
            Self::Literal { text, any_case } => {
                let text: String = text.chars().map(|c| escape(c, "'\\".contains(c))).collect();
                write!(f, "'{text}'{}", if *any_case { "i" } else { "" })
            }
        }
    }
}

fn mode_name(mode: usize) -> String {
    if mode == 0 { "main".into() } else { format!("m{mode}") }
}

/// A character as both literals and patterns can spell it.
pub fn escape(character: char, is_special: bool) -> String {
    match character {
        '\u{feff}' => r"\ufeff".to_owned(),
        _ if character.is_control() => format!(r"\x{:02x}", u32::from(character)),
        _ if is_special => format!(r"\{character}"),
        _ => character.to_string(),
    }
}
