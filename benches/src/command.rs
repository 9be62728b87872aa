//! Times `lexgen lex --format tsv`, from its start to its exit.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::corpus::repository;
use crate::timing::Pass;

pub struct Lex(Command);

impl Lex {
    /// Builds the command, saves `text` for it, and checks that it prints `tokens` lines.
    pub fn prepare(rules: &str, text: &str, tokens: usize) -> Result<Self> {
        let target = repository().join("target");
        let mut build = Command::new(env!("CARGO"));
        build.args(["build", "--release", "--package", "lexgen", "--target-dir"]).arg(&target);
        output(build.current_dir(repository()))?;

        let input = target.join("bench-input.txt");
        fs::write(&input, text).with_context(|| format!("cannot write {}", input.display()))?;
        let mut command = Command::new(target.join("release/lexgen"));
        command.args(["lex", "--format", "tsv"]);
        command.arg(repository().join(format!("benches/rules/{rules}.tokens"))).arg(input);
        let lines = output(&mut command)?.iter().filter(|&&byte| byte == b'\n').count();
        // One line names the file.
        ensure!(lines == tokens + 1, "the command printed {lines} lines for {tokens} tokens");
        command.stdout(Stdio::null());
        Ok(Self(command))
    }

    pub fn time_pass(&mut self) -> Result<Duration> {
        let (pass, outcome) = Pass::of(|| output(&mut self.0));
        outcome.map(|_| pass.time)
    }
}

fn output(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(output.stdout)
}
