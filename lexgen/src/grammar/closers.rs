//! What ends a delimited token.

use super::captures::{Captures, PLAIN_BRACE};
use super::{Closer, CloserText, Spelling};
use crate::diagnostics::{Diagnostic, Span};
use crate::spec::{CloserSyntax, Condition, Quoted, Spanned, SpellingSyntax, Test};

/// One spelling of a line that has a closer.
pub struct Opener<'a> {
    pub spelling: &'a Spelling,
    /// The name of its capture.
    pub capture: Option<&'a str>,
    pub span: Span,
}

/// The closer as it applies to `opener`. `pattern` is what it matches, if it is written as one.
pub fn resolve(
    written: &CloserSyntax,
    pattern: Option<&Spelling>,
    opener: &Opener,
    captures: &Captures,
) -> Result<Closer, Diagnostic> {
    if matches!(opener.spelling, Spelling::Literal(literal) if literal.text.is_empty()) {
        return Err(Diagnostic::error("a zero-width rule cannot have a closer", opener.span, "")
            .help("give the text that opens the token"));
    }
    let text = match (&written.text, pattern) {
        (SpellingSyntax::Literal(quoted), _) => quoted_text(quoted, opener, captures)?,
        (_, pattern) => CloserText::Pattern(pattern.cloned().expect("a faulty line has no rule")),
    };
    let nested = written.nested.as_ref().map(|nested| inner_opener(nested, opener, captures));
    let escape = written.escape.as_ref().map(|escape| fixed_text("escape", escape, captures));
    let closer = Closer { text, nested: nested.transpose()?, escape: escape.transpose()? };
    check_distinct(&closer, written.text.span()).map(|()| closer)
}

fn quoted_text(
    quoted: &Spanned<Quoted>,
    opener: &Opener,
    captures: &Captures,
) -> Result<CloserText, Diagnostic> {
    let literal = &quoted.value.literal;
    match captures.template(quoted)? {
        None if literal.any_case && !literal.text.is_empty() => {
            Ok(CloserText::Pattern(Spelling::Literal(literal.clone())))
        }
        None => fixed_text("closer", quoted, captures).map(CloserText::Fixed),
        Some((name, template)) if opener.capture == Some(name) => {
            Ok(CloserText::Template(template))
        }
        Some((name, _)) => {
            let message = format!("the closer repeats `{name}`, which its opener does not capture");
            Err(Diagnostic::error(message, quoted.span, "")
                .also(opener.span, format!("this has no `(?<{name}>…)`"))
                .help(format!("add the group, or {PLAIN_BRACE}")))
        }
    }
}

/// Refuses the conditions that look at where a match ends, which the opener does not settle.
pub fn check_conditions(
    written: &CloserSyntax,
    conditions: &[Spanned<Condition>],
) -> Result<(), Diagnostic> {
    for condition in conditions {
        let word = match condition.value.test {
            Test::Before(_) => "before",
            Test::AtEnd => "at end",
            Test::If(_) => "if",
            _ => continue,
        };
        let message = format!("a rule with a closer cannot take `{word}`");
        return Err(Diagnostic::error(message, condition.span, "")
            .also(written.text.span(), "the rule is chosen before this is found")
            .help("match the whole token with a pattern, or use a mode and `more`"));
    }
    Ok(())
}

/// The text that `nested` counts.
fn inner_opener(
    nested: &Spanned<Option<Spanned<Quoted>>>,
    opener: &Opener,
    captures: &Captures,
) -> Result<String, Diagnostic> {
    let refuse =
        |message, label| Diagnostic::error(message, nested.span, "").also(opener.span, label);
    match (&nested.value, opener.spelling) {
        _ if opener.capture.is_some() => {
            Err(refuse("a rule with a capture cannot be `nested`", "this captures")
                .help("remove `nested`, or push a mode for each level"))
        }
        (Some(given), _) => fixed_text("nested opener", given, captures),
        (None, Spelling::Literal(literal)) if !literal.any_case => Ok(literal.text.clone()),
        (None, _) => Err(refuse("`nested` needs a literal opener", "this is not one fixed text")
            .help("give the text that opens an inner level: `nested '/*'`")),
    }
}

/// Text that is searched for exactly as it is written.
fn fixed_text(
    what: &str,
    quoted: &Spanned<Quoted>,
    captures: &Captures,
) -> Result<String, Diagnostic> {
    let literal = &quoted.value.literal;
    let (fault, help) = if literal.text.is_empty() {
        ("is empty", "give it at least one character")
    } else if literal.any_case {
        ("cannot take `i`", "remove the `i`, or match the whole token with a pattern")
    } else if captures.template(quoted)?.is_some() {
        ("cannot repeat a capture", PLAIN_BRACE)
    } else {
        return Ok(literal.text.clone());
    };
    Err(Diagnostic::error(format!("the {what} {fault}"), quoted.span, "").help(help))
}

fn check_distinct(closer: &Closer, span: Span) -> Result<(), Diagnostic> {
    let CloserText::Fixed(text) = &closer.text else { return Ok(()) };
    let (what, help) = if closer.nested.as_ref() == Some(text) {
        ("nested opener", "remove `nested`: levels need different text to open and to close")
    } else if closer.escape.as_ref() == Some(text) {
        ("escape", "for a quote that is doubled, use a pattern: `/'([^']|'')*'/`")
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(format!("the {what} is the same as the closer"), span, "").help(help))
}
