//! A small program that lexes its standard input, as a user would set it up.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use write_rivals::{logos, rules};

#[derive(Clone, Copy, Debug)]
pub enum Way {
    CheckedIn,
    BuildScript,
    Logos,
}

pub struct UserCrate {
    folder: PathBuf,
    way: Way,
}

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

impl UserCrate {
    /// Writes it inside `parent`, and fetches its dependencies so that no build has to.
    pub fn create(parent: &Path, way: Way, rules: &str) -> Result<Self> {
        let user = Self { folder: parent.join(format!("{way:?}")), way };
        fs::create_dir_all(user.folder.join("src"))?;
        // The benchmark's lockfile settles the versions.
        fs::copy(repository().join("benches/Cargo.lock"), user.folder.join("Cargo.lock"))?;
        user.write("Cargo.toml", &manifest(way))?;
        user.write("src/main.rs", &main_rs(way))?;
        if let Way::BuildScript = way {
            user.write("build.rs", "fn main() { lexgen::build(\"Tokens\").unwrap() }\n")?;
        }
        user.write_rules(rules, 0)?;
        user.cargo(&["fetch"])?;
        Ok(user)
    }

    /// Writes `rules` and one more keyword, whose spelling changes with `version`.
    pub fn write_rules(&self, rules: &str, version: usize) -> Result<()> {
        self.write("Tokens", &format!("{rules}\nEDITED 'edited{version}'\n"))?;
        let tokens = self.folder.join("Tokens");
        let source = match self.way {
            Way::BuildScript => return Ok(()),
            Way::CheckedIn => {
                let generated = lexgen::Builder::new(tokens).rerun_if_changed(false).generate();
                generated.map_err(|error| anyhow!("{error}"))?
            }
            Way::Logos => logos::module(&rules::load(&tokens)?),
        };
        self.write("src/token.rs", &source)
    }

    pub fn build(&self, profile: &str) -> Result<Duration> {
        let start = Instant::now();
        self.cargo(&["build", "--offline", "--target-dir", "target", "--profile", profile])?;
        Ok(start.elapsed())
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        Ok(fs::write(self.folder.join(name), text)?)
    }

    fn cargo(&self, arguments: &[&str]) -> Result<()> {
        let output =
            Command::new(env!("CARGO")).args(arguments).current_dir(&self.folder).output()?;
        let messages = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "cargo {} failed:\n{messages}", arguments[0]);
        Ok(())
    }
}

fn manifest(way: Way) -> String {
    let path = |name| format!("{name} = {{ path = {:?}", repository().join(name));
    let runtime = path("lexgen-runtime") + " }";
    let dependencies = match way {
        Way::CheckedIn => runtime,
        Way::BuildScript => {
            format!(
                "{runtime}\n[build-dependencies]\n{}, default-features = false }}",
                path("lexgen")
            )
        }
        Way::Logos => "logos = \"0.16\"".to_owned(),
    };
    format!(
        "[package]\nname = \"user\"\nedition = \"2024\"\n[workspace]\n[dependencies]\n{dependencies}\n"
    )
}

fn main_rs(way: Way) -> String {
    let module = match way {
        Way::BuildScript => r#"mod token { include!(concat!(env!("OUT_DIR"), "/token.rs")); }"#,
        Way::CheckedIn | Way::Logos => "mod token;",
    };
    let kinds = match way {
        Way::Logos => "logos::Lexer::<token::Kind>::new(&text).map(|k| k.unwrap_or(token::ERROR))",
        Way::CheckedIn | Way::BuildScript => "token::lex(&text).map(|token| token.kind)",
    };
    format!(
        "{module}\nfn main() {{\n\
         let text = std::io::read_to_string(std::io::stdin()).unwrap();\n\
         for kind in {kinds} {{ println!(\"{{}}\", kind as u16); }}\n}}\n"
    )
}
