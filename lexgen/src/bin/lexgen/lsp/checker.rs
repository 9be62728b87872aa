//! The thread that builds automata: it publishes diagnostics and answers hovers.
//!
//! A build cannot be interrupted. Of the edits that come meanwhile only the last is checked, and
//! what the build found is not published.

use std::collections::{HashMap, HashSet};
use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Weak};

use gen_lsp_types::{
    Diagnostic, HoverRequest, Notification as _, PublishDiagnosticsNotification,
    PublishDiagnosticsParams, Uri,
};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};

use super::diagnostics::Checked;
use super::documents::Documents;
use super::hover;
use super::project::Project;
use super::reply::answer;

/// As much as a main thread has, which is what the passes' limits allow for.
const STACK_BYTES: usize = 8 << 20;

type Outbox = dyn Fn(Message) + Send + Sync;

pub struct Checker {
    jobs: Sender<Job>,
    /// The thread holds this only weakly, so that the server can end in the middle of a build.
    _send: Arc<Outbox>,
}

enum Job {
    Check(Documents),
    Hover(Request),
}

impl Checker {
    pub fn start(send: impl Fn(Message) + Send + Sync + 'static) -> io::Result<Self> {
        let (send, (jobs, inbox)): (Arc<Outbox>, _) = (Arc::new(send), channel());
        let worker = Worker { inbox, send: Arc::downgrade(&send), marked: HashSet::new() };
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| worker.run())?;
        Ok(Self { jobs, _send: send })
    }

    pub fn check(&self, documents: Documents) {
        drop(self.jobs.send(Job::Check(documents)));
    }

    pub fn hover(&self, request: Request) {
        drop(self.jobs.send(Job::Hover(request)));
    }
}

struct Worker {
    inbox: Receiver<Job>,
    send: Weak<Outbox>,
    /// The files in which the editor now shows diagnostics.
    marked: HashSet<Uri>,
}

impl Worker {
    fn run(mut self) {
        let mut checked = Vec::new();
        while let Ok(job) = self.inbox.recv() {
            let mut hovers = Vec::new();
            let mut unchecked = self.gather(Some(job), &mut hovers);
            while let Some(documents) = unchecked {
                let projects = Project::all(&documents).into_iter();
                checked = projects.map(|project| Checked::new(project, &documents)).collect();
                unchecked = self.gather(None, &mut hovers);
                if unchecked.is_none() {
                    self.publish(&checked, &documents);
                }
            }
            for request in hovers {
                self.send(answer::<HoverRequest>(request, |it| Ok(hover::at(&checked, &it))));
            }
        }
    }

    /// Takes `first` and the jobs that wait, and gives the newest text among them. A hover that an
    /// edit has overtaken is refused.
    fn gather(&self, first: Option<Job>, hovers: &mut Vec<Request>) -> Option<Documents> {
        let mut newest = None;
        for job in first.into_iter().chain(self.inbox.try_iter()) {
            match job {
                Job::Hover(request) => hovers.push(request),
                Job::Check(documents) => {
                    newest = Some(documents);
                    for Request { id, .. } in hovers.drain(..) {
                        let code = ErrorCode::ContentModified as i32;
                        self.send(Response::new_err(id, code, "the text has changed".into()));
                    }
                }
            }
        }
        newest
    }

    fn publish(&mut self, checked: &[Checked], documents: &Documents) {
        let open = documents.all().map(|document| document.uri.clone());
        let mut lists: HashMap<Uri, Vec<Diagnostic>> =
            self.marked.drain().chain(open).map(|uri| (uri, Vec::new())).collect();
        // A file that is included twice has its faults twice.
        let mut seen = HashSet::new();
        let found = checked.iter().flat_map(Checked::diagnostics);
        for (uri, diagnostic) in found.filter(|it| seen.insert(it.clone())) {
            self.marked.insert(uri.clone());
            lists.entry(uri).or_default().push(diagnostic);
        }
        for (uri, diagnostics) in lists {
            let version = documents.all().find(|it| it.uri == uri).map(|it| it.version);
            let params = PublishDiagnosticsParams { uri, version, diagnostics };
            self.send(Notification::new(PublishDiagnosticsNotification::METHOD.into(), params));
        }
    }

    fn send(&self, message: impl Into<Message>) {
        if let Some(send) = self.send.upgrade() {
            send(message.into());
        }
    }
}
