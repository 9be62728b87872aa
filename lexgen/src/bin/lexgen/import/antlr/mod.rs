//! Turns the lexer of an ANTLR 4 grammar into a Tokens file.

mod allow;
mod body;
mod characters;
mod cursor;
mod effect;
mod empty;
mod expression;
mod laziness;
mod lines;
mod load;
mod machine;
mod notation;
mod page;
mod parser;
mod recursion;
mod resolve;
mod syntax;
mod ties;
mod words;
mod write;

use lexgen::internals::diagnostics::Diagnostic;
use lexgen::internals::input::{Inputs, Root};
use lexgen::internals::sources::Sources;

use super::Draft;
use effect::Names;
use empty::Surroundings;
use lines::Entry;
use syntax::DEFAULT_MODE;
use write::Section;

pub fn convert(
    root: &Root,
    inputs: &mut Inputs,
    sources: &mut Sources,
) -> Result<Draft, Vec<Diagnostic>> {
    let mut grammar = load::load(root, inputs, sources).map_err(|error| vec![error])?;
    let fragments = resolve::resolve(&mut grammar.rules).map_err(|error| vec![error])?;
    let names = Names::new(&grammar);
    let rules = grammar.rules.iter().zip(fragments);
    let mut all: Vec<_> =
        rules.map(|(rule, fragment)| Entry::new(rule, fragment, &names)).collect();
    let surroundings = Surroundings::new(&all);

    let modes = grammar.modes.iter().map(|(name, above)| (&name[..], &above[..]));
    let section = |(name, above)| {
        let mode = &names.modes[name][..];
        let mut entries: Vec<_> = all.extract_if(.., |entry| entry.mode == mode).collect();
        ties::settle(&mut entries);
        let ending = surroundings.settle(mode, &mut entries);
        Section { mode, above, entries, ending }
    };
    let sections: Vec<_> =
        [(DEFAULT_MODE, &[][..])].into_iter().chain(modes).map(section).collect();

    let entries = sections.iter().flat_map(|section| &section.entries);
    let marks =
        grammar.marks.iter().chain(entries.flat_map(|entry| &entry.marks)).cloned().collect();
    Ok(Draft { text: allow::allow_what_is_meant(write::write(&grammar, &names, &sections)), marks })
}
