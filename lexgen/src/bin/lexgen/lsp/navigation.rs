//! Goes to definitions, and finds references.

use gen_lsp_types::{
    Definition, DefinitionParams, DefinitionResponse, Location, ReferenceParams,
    TextDocumentPositionParams,
};
use lexgen::internals::outline::Mention;

use super::documents::Documents;
use super::project::Project;

/// What a name stands for.
pub struct Symbol<'a> {
    /// The mention that was asked about.
    pub asked: &'a Mention,
    /// The projects in which the name means the same, first that of `asked`.
    pub projects: Vec<&'a Project>,
}

impl<'a> Symbol<'a> {
    pub fn at(all: &'a [Project], at: &TextDocumentPositionParams) -> Option<Self> {
        let (home, (file, offset)) = all.iter().find_map(|it| Some((it, it.place(at)?)))?;
        let asked = file.mention_at(offset)?;
        let mut others = Vec::from_iter(all.iter().filter(|&it| !std::ptr::eq(it, home)));
        let (mut projects, mut done) = (vec![home], 0);
        // Two projects share a name if they share a file that mentions it.
        while let Some(&project) = projects.get(done) {
            for mention in project.mentions_of(asked) {
                let uri = &project.files[mention.span.file].uri;
                projects.extend(others.extract_if(.., |other| other.file(uri).is_some()));
            }
            done += 1;
        }
        Some(Self { asked, projects })
    }

    /// Every mention, once for each place.
    pub fn mentions(&self) -> Vec<(&'a Project, &'a Mention)> {
        let mut seen = std::collections::HashSet::new();
        let all = self.projects.iter().flat_map(|&project| {
            project.mentions_of(self.asked).map(move |mention| (project, mention))
        });
        all.filter(|(project, it)| seen.insert(project.location(it.span))).collect()
    }
}

pub fn definition(documents: &Documents, params: &DefinitionParams) -> Option<DefinitionResponse> {
    let found = locations(documents, &params.text_document_position_params, |it| it.declares)?;
    Some(DefinitionResponse::Definition(Definition::LocationList(found)))
}

pub fn references(documents: &Documents, params: &ReferenceParams) -> Option<Vec<Location>> {
    let is_wanted = |it: &Mention| params.context.include_declaration || !it.declares;
    locations(documents, &params.text_document_position_params, is_wanted)
}

fn locations(
    documents: &Documents,
    at: &TextDocumentPositionParams,
    is_wanted: impl Fn(&Mention) -> bool,
) -> Option<Vec<Location>> {
    let projects = Project::all(documents);
    let wanted = Symbol::at(&projects, at)?.mentions().into_iter().filter(|(_, it)| is_wanted(it));
    Some(wanted.map(|(project, it)| project.location(it.span)).collect())
}
