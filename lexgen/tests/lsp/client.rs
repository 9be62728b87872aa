//! An editor that speaks to the built command through its standard input and output.

use std::collections::HashMap;
use std::io::BufReader;
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Editor {
    pub server: Child,
    output: BufReader<ChildStdout>,
    folder: TempDir,
    pub capabilities: Value,
    /// Counts the messages sent, to give each request an id and each text a version.
    sent: i32,
    /// The latest diagnostics, by URI.
    published: HashMap<String, Value>,
}

impl Editor {
    pub fn new() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lexgen"));
        command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let (folder, published) = (TempDir::new().unwrap(), HashMap::new());
        let mut editor =
            Self { server, output, folder, capabilities: Value::Null, sent: 0, published };
        let mut result = editor.request("initialize", json!({ "capabilities": {} })).unwrap();
        editor.capabilities = result["capabilities"].take();
        editor.notify("initialized", json!({}));
        editor
    }

    /// One that has `text` open as `Tokens`.
    pub fn with(text: &str) -> Self {
        let mut editor = Self::new();
        editor.open("Tokens", text);
        editor
    }

    pub fn uri(&self, name: &str) -> String {
        let folder = self.folder.path().canonicalize().unwrap();
        let folder = folder.to_str().unwrap().replace(r"\\?\", "/").replace('\\', "/");
        format!("file://{folder}/{}", name.replace(' ', "%20"))
    }

    pub fn save(&self, name: &str, text: &str) {
        std::fs::write(self.folder.path().join(name), text).unwrap();
    }

    pub fn open(&mut self, name: &str, text: &str) {
        let (uri, version) = (self.uri(name), self.sent);
        let item = json!({ "uri": uri, "languageId": "lexgen", "version": version, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": item }));
    }

    pub fn change(&mut self, name: &str, text: &str) {
        let document = json!({ "uri": self.uri(name), "version": self.sent });
        let params = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
        self.notify("textDocument/didChange", params);
    }

    pub fn close(&mut self, name: &str) {
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(name) } }));
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params).into());
    }

    fn send(&mut self, message: Message) {
        self.sent += 1;
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, String> {
        let id = self.sent;
        self.send(Request::new(id.into(), method.into(), params).into());
        loop {
            match Message::read(&mut self.output).unwrap().expect("the server is running") {
                Message::Response(response) => {
                    assert_eq!(response.id, id.into());
                    return response.response_result.map_err(|error| error.message);
                }
                Message::Notification(Notification { mut params, .. }) => {
                    let uri = params["uri"].as_str().unwrap().to_owned();
                    self.published.insert(uri, params["diagnostics"].take());
                }
                Message::Request(request) => panic!("the server asked for {request:?}"),
            }
        }
    }

    /// Makes a request about a line and a character of a file.
    pub fn ask(&mut self, method: &str, name: &str, at: [usize; 2]) -> Value {
        let params = self.place(name, at);
        self.request(&format!("textDocument/{method}"), params).unwrap()
    }

    pub fn place(&self, name: &str, [line, character]: [usize; 2]) -> Value {
        json!({
            "textDocument": { "uri": self.uri(name) },
            "position": { "line": line, "character": character },
            "context": { "includeDeclaration": true, "triggerKind": 1 },
        })
    }

    /// Each diagnostic of a file, as its range and its first line.
    pub fn diagnostics(&mut self, name: &str) -> Vec<String> {
        // A hover is answered after the diagnostics of the text that it is about.
        self.ask("hover", name, [0, 0]);
        let show = |it: &Value| {
            let severity = ["", "error", "warning"][it["severity"].as_u64().unwrap() as usize];
            let message = it["message"].as_str().unwrap().lines().next().unwrap();
            format!("{} {severity}: {message}", range(&it["range"]))
        };
        list(&self.published[&self.uri(name)]).iter().map(show).collect()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        drop(self.server.wait());
    }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no list"))
}

/// `line:start-end`.
pub fn range(range: &Value) -> String {
    let (start, end) = (&range["start"], &range["end"]);
    format!("{}:{}-{}", start["line"], start["character"], end["character"])
}
