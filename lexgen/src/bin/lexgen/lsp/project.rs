//! An open file that no other open file includes, with all that it includes.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;

use gen_lsp_types::{Location, Range, TextDocumentPositionParams, Uri};
use lexgen::internals::diagnostics::Span;
use lexgen::internals::outline::{self, Mention, Outline, Sort};
use lexgen::internals::sources::{SourceFile, Sources};

use super::documents::{Documents, identity};
use super::lines::Lines;
use super::uri;

pub struct Project {
    /// Indexed by [`Span::file`], so the outermost is first. A file that is included twice is here twice.
    pub files: Vec<File>,
}

pub struct File {
    pub uri: Uri,
    /// The path by which it was reached.
    pub path: PathBuf,
    /// As normalised.
    pub text: String,
    pub lines: Lines,
    index: usize,
    outline: OnceCell<Outline>,
}

impl Project {
    /// Every open file is in at least one of these.
    pub fn all(documents: &Documents) -> Vec<Self> {
        let mut candidates = Vec::from_iter(documents.all().map(|document| {
            let root = document.root();
            let sources = outline::files(&root.path, &root.bytes, &mut |it| documents.read(it));
            Self::new(&sources, documents)
        }));
        // An includer has more files than what it includes, except in a cycle, where any will do.
        candidates.sort_by_key(|project| Reverse(project.files.len()));
        let mut projects: Vec<Self> = Vec::new();
        for candidate in candidates {
            if !projects.iter().any(|it| it.file(&candidate.files[0].uri).is_some()) {
                projects.push(candidate);
            }
        }
        projects
    }

    pub fn new(sources: &Sources, documents: &Documents) -> Self {
        let indexes = 0..sources.paths().count();
        let files = indexes.map(|index| File::new(index, sources.file(index), documents));
        Self { files: files.collect() }
    }

    pub fn file(&self, uri: &Uri) -> Option<&File> {
        self.files.iter().find(|file| file.uri == *uri)
    }

    /// The file and the offset that the editor means, if that file is in this project.
    pub fn place(&self, at: &TextDocumentPositionParams) -> Option<(&File, usize)> {
        let file = self.file(&at.text_document.uri)?;
        Some((file, file.lines.offset(&file.text, at.position)))
    }

    pub fn location(&self, span: Span) -> Location {
        let file = &self.files[span.file];
        Location { uri: file.uri.clone(), range: file.range(span) }
    }

    pub fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.files.iter().flat_map(|file| &file.outline().mentions)
    }

    /// Every mention of what `wanted` names.
    pub fn mentions_of<'a>(&'a self, wanted: &Mention) -> impl Iterator<Item = &'a Mention> {
        let namespace = wanted.sort.namespace();
        self.mentions().filter(move |it| it.sort.namespace() == namespace && it.name == wanted.name)
    }

    /// The names in `namespace`, each with its sort. A hook is declared by any use.
    pub fn declared(&self, namespace: Sort) -> BTreeMap<&str, Sort> {
        let own = self.mentions().filter(|it| it.sort.namespace() == namespace);
        let declared = own.filter(|it| it.declares || namespace == Sort::Hook);
        let main = (namespace == Sort::Mode).then_some(("main", Sort::Mode));
        declared.map(|it| (it.name.as_str(), it.sort)).chain(main).collect()
    }
}

impl File {
    fn new(index: usize, source: &SourceFile, documents: &Documents) -> Self {
        let open = documents.get(&source.path);
        // An editor that opens a file takes the mark off, so one on disk is not counted.
        let has_bom = open.is_some_and(|it| it.text.starts_with('\u{feff}'));
        Self {
            uri: open.map_or_else(|| uri::from_path(&identity(&source.path)), |it| it.uri.clone()),
            path: source.path.clone(),
            text: source.text.clone(),
            lines: Lines::new(&source.text, has_bom),
            index,
            outline: OnceCell::new(),
        }
    }

    pub fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| Outline::new(self.index, &self.text))
    }

    pub fn range(&self, span: Span) -> Range {
        self.lines.range(span.start, span.end)
    }

    /// The name that `offset` is in or just after.
    pub fn mention_at(&self, offset: usize) -> Option<&Mention> {
        self.outline().mentions.iter().find(|it| (it.span.start..=it.span.end).contains(&offset))
    }
}
