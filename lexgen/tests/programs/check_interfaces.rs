// A part of a program that starts with `print_tokens.rs`.

/// Compares the interfaces on each input of `module`, several times for the sake of the levels.
fn check_interfaces<K, S>(module: &str, reached: &mut reached::Reached)
where
    K: lexgen_runtime::Language + lexgen_runtime::Dispatch<()> + agreement::Checked<S>,
    S: agreement::HookState,
{
    let rng = &mut fastrand::Rng::with_seed(0);
    let rules = std::fs::read_to_string(format!("{module}.tokens")).unwrap();
    for input in inputs(module) {
        let _case = agreement::OnFailure(format!("{rules}\ninput: {input:?}"));
        for with_hidden in [false, true].repeat(5) {
            let subject = agreement::Subject { tables: K::tables(), with_hidden };
            let (level, work) = subject.check_reading::<K, S>(&input, rng);
            reached.note(level, work);
            if !subject.tables.has_hooks {
                subject.check_editing::<K>(&input, 3, rng);
            }
        }
    }
}
