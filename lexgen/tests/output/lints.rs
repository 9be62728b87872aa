//! Output that goes unused needs no `allow` for it.

use std::fmt::Write;

use lexgen::Builder;

use crate::check;
use crate::support::runtime::scratch_with_runtime;
use crate::support::succeed;

#[test]
fn a_crate_may_forbid_dead_code() {
    let many_kinds =
        String::from_iter((0..300).map(|number| format!("K{number} '{number:03}'i\n")));
    let files = [
        "PLUS '+'\nNAME",
        &many_kinds,
        "NAME /\\w+/\nIF 'if'i\n%set words NAME IF",
        "TYPE /a/ if is_type -> call note\nOPEN '<' -> push tag\n%mode tag\nCLOSE '>' -> pop",
    ];
    let scratch = scratch_with_runtime(&[]);
    let mut main = "#![forbid(dead_code, elided_lifetimes_in_paths)]\nfn main() {}\n".to_owned();
    for (number, tokens) in files.into_iter().enumerate() {
        let mut builder = Builder::new(scratch.write("Tokens", tokens));
        for (name, visibility) in [("public", "pub"), ("private", "pub(self)")] {
            let path = scratch.path(&format!("{name}{number}.rs"));
            builder.rerun_if_changed(false).visibility(visibility).write(path).unwrap();
            writeln!(main, "mod {name}{number};").unwrap();
        }
    }
    scratch.write("main.rs", main);
    succeed(&mut check(&scratch));
}
