//! Runs random rule sets as users run theirs: as generated code, in a release build.
//!
//! Only there are the tables constants to the optimiser, and the engine's checks of overflow off.

use std::fmt::Write;
use std::fs::File;
use std::path::Path;

use fastrand::Rng;

use crate::generated::Program;
use crate::in_memory::plan_unless_too_large;
use crate::random::Example;
use crate::support::runtime::package;
use crate::support::{Scratch, seeds, succeed};

/// Modules of these tests that the program has too.
const MODULES: [(&str, &str); 2] =
    [("agreement", "support/agreement/mod.rs"), ("reached", "lexing/reached.rs")];

#[test]
#[ignore = "slow; .ci/run runs it"]
fn optimised_lexers_agree_with_the_reference_and_across_interfaces() {
    for seed in seeds(1) {
        println!("LEXGEN_SEED={seed} LEXGEN_ROUNDS=1");
        let examples = examples(&mut Rng::with_seed(seed));
        let scratch = Scratch::new();
        let mut program = Program::new(&scratch, &examples, 0);
        add_interface_checks(&mut program, &examples);
        program.write(&scratch);
        program.assert_printed(&run_in_release(&scratch));
    }
}

/// Enough that each path is taken at each level, and few enough to optimise in a minute.
fn examples(rng: &mut Rng) -> Vec<Example> {
    let kinds = [
        Example::new,
        Example::data,
        Example::with_conditions,
        Example::with_context,
        Example::with_layout,
        Example::with_everything,
    ];
    let seeds = (u64::from(rng.u32(..))..).take(4);
    let mut examples = Vec::from_iter(seeds.flat_map(|seed| kinds.map(|example| example(seed))));
    examples.retain(|example| plan_unless_too_large(&example.rules).is_some());
    for example in &mut examples {
        let long = [(); 3].map(|()| example.several_blocks(rng));
        example.inputs.extend(long);
    }
    examples
}

fn add_interface_checks(program: &mut Program, examples: &[Example]) {
    let Program { items, statements, .. } = program;
    items.push_str(include_str!("../programs/check_interfaces.rs"));
    for (name, path) in MODULES {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(path);
        writeln!(items, "#[path = {path:?}] mod {name};").unwrap();
    }
    statements.push_str("let reached = &mut reached::Reached::default();");
    for (number, Example { rules, .. }) in examples.iter().enumerate() {
        let kind = format!("lexer{number}::TokenKind");
        if rules.layout.parents.is_empty() {
            let members = "type Mode = u16; const ALL_MODES: &[u16] = &[0];";
            writeln!(items, "impl lexgen_runtime::Modal for {kind} {{ {members} }}").unwrap();
        }
        let mut state = "()";
        if !rules.hooks().is_empty() {
            state = "Tally";
            // Only so that the checks for lexers without hooks compile.
            writeln!(items, "impl lexgen_runtime::Dispatch<()> for {kind} {{}}").unwrap();
        }
        writeln!(statements, "check_interfaces::<{kind}, {state}>(\"lexer{number}\", reached);")
            .unwrap();
    }
    statements.push_str("reached.assert_all_but(&[]);");
}

/// Builds `main.rs` with Cargo's own release profile, and returns what it prints.
fn run_in_release(scratch: &Scratch) -> String {
    let manifest = format!(
        "package = {{ name = 'optimised', edition = '2024' }}
        bin = [{{ name = 'optimised', path = 'main.rs' }}]
        dependencies = {{ fastrand = '2', lexgen-runtime.path = {:?} }}
        [workspace]",
        package()
    );
    scratch.write("Cargo.toml", manifest);
    scratch.write("Cargo.lock", include_str!("../../../Cargo.lock"));
    let mut cargo = scratch.command(env!("CARGO"), "run --quiet --release --offline --target-dir");
    cargo.arg(Path::new(env!("CARGO_TARGET_TMPDIR")).join("optimised"));
    // Megabytes of tokens would bury the message of a failure.
    cargo.stdout(File::create(scratch.path("printed")).unwrap());
    succeed(&mut cargo);
    scratch.read("printed")
}
