//! Installs and runs a real lexer.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use lexgen::internals::comparison::{Dump, Verdict};

fn repository() -> &'static Path {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    package.ancestors().nth(2).expect("oracles/comparison is inside the repository")
}

pub fn default_directory() -> PathBuf {
    repository().join("target/corpora")
}

/// A real lexer and its corpus, as `setup.sh` lays them out.
pub struct Oracle<'a> {
    directory: &'a Path,
    language: &'a str,
}

impl<'a> Oracle<'a> {
    /// Installs the language in `directory`, unless it is there.
    pub fn install(directory: &'a Path, language: &'a str) -> Result<Self> {
        run(script("setup.sh").arg(directory).arg(language))?;
        Ok(Self { directory, language })
    }

    pub fn corpus(&self) -> Result<Vec<PathBuf>> {
        let list = |suffix| self.directory.join(format!("{}{suffix}.list", self.language));
        let mut paths = Vec::new();
        for list in [list("")].into_iter().chain(Some(list("-more")).filter(|it| it.exists())) {
            let lines = fs::read_to_string(&list);
            let lines = lines.with_context(|| format!("cannot read {}", list.display()))?;
            paths.extend(lines.lines().map(PathBuf::from));
        }
        Ok(paths)
    }

    /// Writes each probe to a file, which stays so that a difference can be looked into.
    pub fn write_probes(&self) -> Result<Vec<PathBuf>> {
        let directory = repository().join("target/probes");
        let paths = run(script("probes.py").arg(self.language).arg(directory))?;
        Ok(paths.lines().map(PathBuf::from).collect())
    }

    /// Passes each file's verdict to `visit` as it comes, since a corpus's dump is very large.
    pub fn lex(
        &self,
        paths: &[PathBuf],
        visit: impl FnMut(&Path, &Verdict) -> Result<()>,
    ) -> Result<()> {
        let program = self.directory.join(format!("dump-{}", self.language));
        let child = Command::new(&program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.with_context(|| format!("cannot run {}", program.display()))?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).expect("both piped");
        let read = thread::scope(|scope| {
            // If this fails, the dump comes up short, which is reported.
            scope
                .spawn(move || paths.iter().try_for_each(|it| writeln!(input, "{}", it.display())));
            read_dumps(BufReader::new(output), paths, visit)
        });
        let status = child.wait()?;
        read?;
        ensure!(status.success(), "{} failed ({status})", program.display());
        Ok(())
    }
}

fn read_dumps(
    output: impl BufRead,
    paths: &[PathBuf],
    mut visit: impl FnMut(&Path, &Verdict) -> Result<()>,
) -> Result<()> {
    let mut dump = Dump::new(output);
    for path in paths {
        let name = path.display();
        let section = dump.next().with_context(|| format!("the dump ends before {name}"))??;
        let heading = section.path.as_deref().map(Path::new);
        ensure!(heading == Some(path), "the real lexer printed {heading:?} in place of {name}");
        visit(path, &section.verdict().with_context(|| format!("in {name}"))?)?;
    }
    Ok(())
}

fn script(name: &str) -> Command {
    Command::new(repository().join("oracles").join(name))
}

/// What the command prints, if it succeeds.
fn run(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed ({})", output.status);
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files_read(output: &str) -> Result<usize> {
        let mut count = 0;
        read_dumps(output.as_bytes(), &["a".into(), "b".into()], |_, _| {
            count += 1;
            Ok(())
        })?;
        Ok(count)
    }

    #[test]
    fn a_dump_must_cover_every_file() {
        assert_eq!(files_read("# a\nA\t0\t1\n# b\n").unwrap(), 2);
        for output in ["", "# a\nA\t0\t1\n", "# b\n# a\n"] {
            assert!(files_read(output).is_err(), "{output:?}");
        }
    }
}
