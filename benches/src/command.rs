//! Times `lexgen lex --format tsv`, from its start to its exit.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::corpus::{Input, repository};
use crate::timing::Pass;

pub struct Lex(Command);

impl Lex {
    /// Builds the command, saves `inputs` for it, and checks that it prints `tokens` lines.
    pub fn prepare(rules: &str, inputs: &[Input], tokens: usize) -> Result<Self> {
        let target = repository().join("target");
        let mut build = Command::new(env!("CARGO"));
        build.args(["build", "--release", "--package", "lexgen", "--target-dir"]).arg(&target);
        output(build.current_dir(repository()))?;

        let folder = target.join("bench-inputs");
        fs::create_dir_all(&folder)?;
        let mut command = Command::new(target.join("release/lexgen"));
        command.current_dir(&folder).args(["lex", "--format", "tsv"]);
        command.arg(repository().join(format!("benches/rules/{rules}.tokens")));
        for (number, input) in inputs.iter().enumerate() {
            let path = folder.join(number.to_string());
            fs::write(&path, &input.text)
                .with_context(|| format!("cannot write {}", path.display()))?;
            command.arg(number.to_string());
        }
        let lines = output(&mut command)?.iter().filter(|&&byte| byte == b'\n').count();
        // One line names each file.
        ensure!(
            lines == tokens + inputs.len(),
            "the command printed {lines} lines for {tokens} tokens"
        );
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
