//! Cuts or joins a corpus's files into the inputs that a row lexes.

use crate::corpus::Input;

/// Enough different lines that no branch predictor learns them.
const MAX_LINES: usize = 200_000;

const SMALL_FILE_BYTES: usize = 2048;

#[derive(Clone, Copy)]
pub enum Shape {
    Files,
    /// The files under 2 KB.
    SmallFiles,
    /// The lines of 10 to 80 bytes.
    Lines,
    /// The first of them with only letters and spaces, which cannot be an error on its own.
    OneLine,
    /// One input of at least this many bytes: whole files, repeated if need be.
    Joined(usize),
}

impl Shape {
    pub fn apply(self, files: Vec<Input>) -> Vec<Input> {
        match self {
            Self::Files => files,
            Self::SmallFiles => {
                files.into_iter().filter(|file| file.text.len() < SMALL_FILE_BYTES).collect()
            }
            Self::Lines => files.iter().flat_map(short_lines).take(MAX_LINES).collect(),
            Self::OneLine => Vec::from_iter(files.iter().flat_map(short_lines).find(is_words)),
            Self::Joined(bytes) => vec![join(&files, bytes)],
        }
    }
}

fn short_lines(file: &Input) -> impl Iterator<Item = Input> {
    let lines = file.text.lines().filter(|line| (10..=80).contains(&line.len()));
    lines.map(|line| Input { path: file.path.clone(), text: line.to_owned() })
}

fn is_words(line: &Input) -> bool {
    line.text.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b' ')
}

fn join(files: &[Input], bytes: usize) -> Input {
    let mut text = String::new();
    for file in files.iter().cycle() {
        if text.len() >= bytes {
            break;
        }
        text.extend([&file.text, "\n"]);
    }
    Input { path: "the joined files".into(), text }
}
