//! Turns a logos enum into a Tokens file.
//!
//! ```text
//! Rust → find → read → version → meaning → ties → spelling, callbacks → write
//! ```

mod callbacks;
mod find;
mod meaning;
mod print;
mod priority;
mod read;
mod rust;
mod spelling;
mod subpatterns;
mod syntax;
mod ties;
mod version;
mod write;

use lexgen::internals::diagnostics::Diagnostic;
use lexgen::internals::input::Root;
use lexgen::internals::sources::Sources;

use super::Draft;

/// Converts the enum called `name`, or the only one.
pub(super) fn convert(
    root: &Root,
    name: Option<&str>,
    sources: &mut Sources,
) -> Result<Draft, Vec<Diagnostic>> {
    let mut passes = || {
        let file = rust::File::read(root, sources)?;
        let mut item = read::item(&file, find::choose(&file, name)?)?;
        let version = version::of(&item, &root.path);
        let meanings = meaning::of_rules(&mut item, version)?;
        let ranking = ties::rank(&mut item, &meanings, version)?;
        let spellings = spelling::choose(&item, &meanings, &ranking);
        let code = callbacks::translate(&file, &mut item);
        Ok(write::draft(&item, version, &ranking, &spellings, &code))
    };
    passes().map_err(|diagnostic| vec![diagnostic])
}
