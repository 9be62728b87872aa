//! Drives the rivals in `programs/`, which time themselves.
//!
//! A program reads the number of texts, then each text's length in bytes and the text, with the
//! numbers as 32 bits, big-endian. For each further byte it lexes all the texts and prints a line:
//! the nanoseconds that took, the number of tokens, and a checksum that keeps the work alive.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::agreement::Totals;
use crate::corpus::{self, Input};

/// A rival that runs in a process of its own.
#[derive(Clone, Copy)]
pub struct Program {
    pub name: &'static str,
    /// Takes the directory that `corpora.sh` installed into.
    command: fn(&Path) -> Command,
    /// The name of the rules that it is made from, if it has lexgen's. It then has its checksum too.
    pub rules: Option<&'static str>,
    /// How long it lexes before it is timed. It always makes one pass.
    warm_up: Duration,
}

pub const GO_SCANNER: Program =
    Program { name: "go/scanner", command: go_command, rules: None, warm_up: Duration::ZERO };

/// The JIT compiles the lexer, and ANTLR builds its automaton, as they run.
pub const ANTLR: Program =
    Program { name: "ANTLR", command: java_command, rules: None, warm_up: Duration::from_secs(10) };

pub const fn re2c(rules: &'static str) -> Program {
    Program { name: "re2c", command: re2c_command, rules: Some(rules), warm_up: Duration::ZERO }
}

fn re2c_command(corpora: &Path) -> Command {
    let mut command = Command::new(source_file("time_re2c.sh"));
    command.arg(corpora.join("re2c/bin/re2c"));
    command
}

fn go_command(corpora: &Path) -> Command {
    let mut command = Command::new(corpora.join("go/bin/go"));
    command.env("CGO_ENABLED", "0").arg("run").arg(source_file("time_go.go"));
    command
}

fn java_command(corpora: &Path) -> Command {
    let jar = corpora.join("gradle/share/gradle-7.0/lib/groovy-3.0.7.jar");
    let mut command = Command::new("java");
    // This collector has the best throughput, and no threads that run during lexgen's turn.
    command.args(["-XX:+UseParallelGC", "-cp"]).arg(jar).arg(source_file("TimeGroovy.java"));
    command
}

fn source_file(name: &str) -> PathBuf {
    corpus::repository().join("benches/programs").join(name)
}

impl Program {
    /// Starts it, loads the inputs and warms it up. Every pass must match lexgen's `totals`.
    pub fn start(&self, corpora: &Path, inputs: &[Input], totals: Totals) -> Result<Running> {
        let mut command = (self.command)(corpora);
        command.args(self.rules);
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.with_context(|| format!("cannot run {command:?}"))?;
        let replies = BufReader::new(child.stdout.take().expect("it is piped"));
        let checksum = self.rules.map(|_| totals.checksum);
        let mut running = Running { child, replies, tokens: totals.tokens, checksum };

        running.send(&u32::try_from(inputs.len())?.to_be_bytes())?;
        for Input { text, .. } in inputs {
            running.send(&u32::try_from(text.len())?.to_be_bytes())?;
            running.send(text.as_bytes())?;
        }
        let mut warmed = running.time_pass()?;
        while warmed < self.warm_up {
            warmed += running.time_pass()?;
        }
        Ok(running)
    }
}

/// A program that holds the inputs and waits for its turn.
pub struct Running {
    child: Child,
    replies: BufReader<ChildStdout>,
    tokens: usize,
    checksum: Option<u64>,
}

impl Running {
    pub fn time_pass(&mut self) -> Result<Duration> {
        self.send(b"\n")?;
        let mut reply = String::new();
        self.replies.read_line(&mut reply)?;
        let [nanoseconds, tokens, checksum] = reply.split_whitespace().collect::<Vec<_>>()[..]
        else {
            bail!("the rival gave no time; it printed {reply:?}");
        };
        let ours = self.tokens;
        ensure!(tokens.parse() == Ok(ours), "the rival found {tokens} tokens, and lexgen {ours}");
        let agrees = self.checksum.is_none_or(|ours| checksum.parse() == Ok(ours));
        ensure!(agrees, "the rival's kinds or spans differ from lexgen's");
        Ok(Duration::from_nanos(nanoseconds.parse()?))
    }

    fn send(&mut self, bytes: &[u8]) -> Result<()> {
        let input = self.child.stdin.as_mut().expect("it is piped");
        input.write_all(bytes).context("the rival has stopped")
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it. A failure has already shown in a reply.
        let _ = self.child.wait();
    }
}
