//! Prints a rule set as a Tokens file.

use std::fmt::{Display, Formatter, Result};

use super::{
    Action, Change, Closer, Condition, Encoding, KEYWORD_PREFIX, Layout, Removal, Repeat, Rule,
    RuleSet, Spelling,
};

impl Display for RuleSet {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        if self.keep_bom {
            writeln!(f, "%bom keep")?;
        }
        let mut mode = 0;
        for line in self.rules.chunk_by(share_a_line) {
            let rule = &line[0];
            if rule.context.mode != mode {
                mode = rule.context.mode;
                writeln!(f, "%mode {}", mode_name(mode))?;
            }
            let (kind, spelling) = (rule.kind.as_deref().unwrap_or("%skip"), &rule.spelling);
            if let Some((_, any_case)) = keyword(rule) {
                let words = Vec::from_iter(line.iter().filter_map(keyword).map(|(word, _)| word));
                let list = Spelling::Literal { text: words.join(" "), any_case };
                writeln!(f, "%keywords keyword {KEYWORD_PREFIX} {list}{}", Tail(rule))?;
            } else {
                writeln!(f, "{kind} {spelling}{}", Tail(rule))?;
            }
            match rule.context.removal {
                Some(Removal::Kind) => writeln!(f, "%remove {kind}")?,
                Some(Removal::Spelling) => writeln!(f, "%remove {spelling}")?,
                Some(Removal::Both) => writeln!(f, "%remove {kind} {spelling}")?,
                None => {}
            }
        }
        let has_rule = |kind| self.rules.iter().any(|rule| rule.kind.as_deref() == Some(kind));
        for kind in self.names().into_iter().filter(|&kind| !has_rule(kind)) {
            writeln!(f, "{kind}")?;
        }
        write!(f, "{}", self.layout)
    }
}

/// The word of a rule that `%keywords` can give, and whether it is in any case.
fn keyword(rule: &Rule) -> Option<(&str, bool)> {
    let Spelling::Literal { text, any_case } = &rule.spelling else { return None };
    let name = rule.kind.as_ref()?.strip_prefix(KEYWORD_PREFIX)?;
    (name == text.to_uppercase().replace('-', "_")).then_some((text, *any_case))
}

fn share_a_line(one: &Rule, other: &Rule) -> bool {
    let shared = |rule: &Rule| {
        let (_, any_case) = keyword(rule).filter(|_| rule.context.removal.is_none())?;
        Some((any_case, rule.context.mode, Tail(rule).to_string()))
    };
    shared(one).is_some_and(|it| Some(it) == shared(other))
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
        match self.encoding {
            Encoding::Utf8 => {}
            Encoding::Lossy => writeln!(f, "%input lossy")?,
            Encoding::Bytes => writeln!(f, "%input bytes")?,
        }
        if self.by_column {
            writeln!(f, "%layout {}", self.block_kinds().join(" "))?;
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

/// What follows a rule's spelling.
struct Tail<'r>(&'r Rule);

impl Display for Tail<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let Rule { kind, action, context, .. } = self.0;
        if !context.exceptions.is_empty() {
            write!(f, " except {}", any_of(&context.exceptions))?;
        }
        if let Some(Closer { text, nested, escape }) = &context.closer {
            write!(f, " .. {text}")?;
            write_quoted(f, "nested", *nested)?;
            write_quoted(f, "escape", *escape)?;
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
        actions.extend(context.opens_block.then(|| "open-block".to_owned()));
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
            Self::Before(choices) => write!(f, "before {}", any_of(choices)),
            Self::AtStart => write!(f, "at start"),
            Self::AtLineStart => write!(f, "at line-start"),
            Self::AtEnd => write!(f, "at end"),
            Self::AtTokenEnd => write!(f, "at token-end"),
            Self::AtNewLine => write!(f, "at new-line"),
            Self::Hook => write!(f, "if allows"),
        }
    }
}

impl Display for Change {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match *self {
            Self::Push(mode) => write!(f, "push {}", mode_name(mode)),
            Self::PushAtNextLine(mode) => write!(f, "push {} next-line", mode_name(mode)),
            Self::PushAfter(mode, ref kinds) => {
                write!(f, "push {} after {}", mode_name(mode), kinds.join(" "))
            }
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
            Self::Template(text, repeat) => write!(f, "{}{repeat}", Self::exact(*text)),
            Self::Literal { text, any_case } => {
                let text: String = text.chars().map(|c| escape(c, "'\\".contains(c))).collect();
                write!(f, "'{text}'{}", if *any_case { "i" } else { "" })
            }
        }
    }
}

impl Display for Repeat {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match *self {
            Self::Exact => Ok(()),
            Self::AnyCase => write!(f, "i"),
            Self::Counted(only, piece) => {
                write_quoted(f, "counting", only)?;
                write_quoted(f, "as", piece)
            }
        }
    }
}

fn write_quoted(f: &mut Formatter<'_>, word: &str, text: Option<impl Into<String>>) -> Result {
    text.map_or(Ok(()), |text| write!(f, " {word} {}", Spelling::exact(text)))
}

fn any_of(choices: &[Spelling]) -> String {
    Vec::from_iter(choices.iter().map(Spelling::to_string)).join(" | ")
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
