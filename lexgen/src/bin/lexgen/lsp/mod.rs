//! `lexgen lsp`: a language server for Tokens files.
//!
//! This thread answers what needs no automaton, so it is never busy for long. Diagnostics and
//! hovers need one, and are left to the `checker`.

mod checker;
mod completion;
mod diagnostics;
mod documents;
mod highlight;
mod hover;
mod lines;
mod navigation;
mod project;
mod rename;
mod reply;
mod uri;

use std::process::ExitCode;

use gen_lsp_types::{self as lsp, Request as _};
use lexgen::Error;
use lexgen::internals::escape::visible;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{from_value, json};

use checker::Checker;
use documents::Documents;
use reply::answer;

#[derive(clap::Args)]
pub struct Args {
    /// Changes nothing, but some clients pass it
    #[arg(long, hide = true)]
    stdio: bool,
}

type Failure = Box<dyn std::error::Error + Send + Sync>;

pub fn run() -> Result<ExitCode, Error> {
    let (connection, threads) = Connection::stdio();
    let served = serve(&connection);
    // The threads of the transport end only once nothing can send or receive.
    drop(connection);
    let failure = |cause| Error::Read("standard input".into(), cause);
    let was_shut_down = served.map_err(|cause| failure(std::io::Error::other(cause)))?;
    threads.join().map_err(failure)?;
    Ok(if was_shut_down { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Tells whether the client said `shutdown` before it left.
fn serve(connection: &Connection) -> Result<bool, Failure> {
    let (id, _) = connection.initialize_start()?;
    let about = json!({ "name": "lexgen", "version": env!("CARGO_PKG_VERSION") });
    let result = json!({ "capabilities": capabilities(), "serverInfo": about });
    connection.initialize_finish(id, result)?;

    let sender = connection.sender.clone();
    let checker = Checker::start(move |message| drop(sender.send(message)))?;
    let mut documents = Documents::default();
    for message in &connection.receiver {
        match message {
            Message::Request(request) if request.method == lsp::HoverRequest::METHOD.as_str() => {
                checker.hover(request);
            }
            Message::Request(request)
                if request.method == lsp::ShutdownRequest::METHOD.as_str() =>
            {
                drop(checker);
                return Ok(connection.handle_shutdown(&request)?);
            }
            Message::Request(request) => {
                connection.sender.send(respond(&documents, request).into())?;
            }
            Message::Notification(notification) => match update(&mut documents, notification) {
                Ok(true) => checker.check(documents.clone()),
                Ok(false) => {}
                Err(cause) => eprintln!("bad notification: {}", visible(&cause.to_string())),
            },
            Message::Response(_) => {}
        }
    }
    Ok(false)
}

fn capabilities() -> serde_json::Value {
    let whole_text = lsp::TextDocumentSyncKind::Full;
    json!({
        "textDocumentSync": { "openClose": true, "change": whole_text, "save": true },
        "semanticTokensProvider": { "legend": highlight::legend(), "full": true },
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": { "prepareProvider": true },
        "completionProvider": { "triggerCharacters": ["%", "{"] },
        "hoverProvider": true,
    })
}

fn respond(documents: &Documents, request: Request) -> Response {
    use lsp::LspRequestMethod as Method;
    match Method::from(request.method.clone().as_str()) {
        Method::TextDocumentSemanticTokensFull => {
            answer::<lsp::SemanticTokensRequest>(request, |it| Ok(highlight::all(documents, &it)))
        }
        Method::TextDocumentDefinition => answer::<lsp::DefinitionRequest>(request, |it| {
            Ok(navigation::definition(documents, &it))
        }),
        Method::TextDocumentReferences => answer::<lsp::ReferencesRequest>(request, |it| {
            Ok(navigation::references(documents, &it))
        }),
        Method::TextDocumentPrepareRename => {
            answer::<lsp::PrepareRenameRequest>(request, |it| Ok(rename::prepare(documents, &it)))
        }
        Method::TextDocumentRename => {
            answer::<lsp::RenameRequest>(request, |it| rename::edit(documents, &it).map(Some))
        }
        Method::TextDocumentCompletion => {
            answer::<lsp::CompletionRequest>(request, |it| Ok(completion::items(documents, &it)))
        }
        other => {
            let message = format!("`{other}` is not supported");
            Response::new_err(request.id, ErrorCode::MethodNotFound as i32, message)
        }
    }
}

/// Tells whether any file may have changed.
fn update(documents: &mut Documents, notification: Notification) -> Result<bool, Failure> {
    use lsp::LspNotificationMethod as Method;
    use lsp::TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument as Whole;
    let Notification { method, params } = notification;
    match Method::from(method.as_str()) {
        Method::TextDocumentDidOpen => {
            let opened = from_value::<lsp::DidOpenTextDocumentParams>(params)?.text_document;
            documents.set(opened.uri, opened.version, &opened.text);
        }
        Method::TextDocumentDidChange => {
            let lsp::DidChangeTextDocumentParams { text_document: it, content_changes } =
                from_value(params)?;
            let Some(Whole(change)) = content_changes.last() else {
                return Err("a change must give the whole text".into());
            };
            documents.set(it.text_document_identifier.uri, it.version, &change.text);
        }
        Method::TextDocumentDidClose => {
            let closed = from_value::<lsp::DidCloseTextDocumentParams>(params)?.text_document;
            documents.close(&closed.uri);
        }
        Method::TextDocumentDidSave | Method::WorkspaceDidChangeWatchedFiles => {}
        _ => return Ok(false),
    }
    Ok(true)
}
