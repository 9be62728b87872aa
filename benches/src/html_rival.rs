//! html5ever's tokenizer, with no tree builder.

use std::cell::Cell;

use contender::fold;
use html5ever::local_name;
use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{
    BufferQueue, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer, TokenizerOpts,
};

/// Kinds and lengths go into the checksum, since tokens have no spans.
pub fn checksum(source: &str) -> u64 {
    let input = BufferQueue::default();
    input.push_back(source.into());
    let tokenizer = Tokenizer::new(Sum::default(), TokenizerOpts::default());
    // Only a sink can make it pause, and this one never does.
    let _ = tokenizer.feed(&input);
    tokenizer.end();
    tokenizer.sink.0.get()
}

#[derive(Default)]
struct Sum(Cell<u64>);

impl TokenSink for Sum {
    type Handle = ();

    fn process_token(&self, token: Token, _line: u64) -> TokenSinkResult<()> {
        let (kind, length) = match &token {
            Token::TagToken(tag) => (0, tag.attrs.len()),
            Token::CharacterTokens(text) => (1, text.len()),
            _ => (2, 0),
        };
        self.0.set(fold(self.0.get(), kind, 0..length));
        match &token {
            Token::TagToken(tag) if tag.kind == TagKind::StartTag => state_after(tag),
            _ => TokenSinkResult::Continue,
        }
    }
}

/// Starts raw text where `examples/html` does.
fn state_after(tag: &Tag) -> TokenSinkResult<()> {
    match tag.name {
        local_name!("title") | local_name!("textarea") => TokenSinkResult::RawData(RawKind::Rcdata),
        local_name!("style")
        | local_name!("xmp")
        | local_name!("iframe")
        | local_name!("noembed")
        | local_name!("noframes") => TokenSinkResult::RawData(RawKind::Rawtext),
        local_name!("script") => TokenSinkResult::RawData(RawKind::ScriptData),
        local_name!("plaintext") => TokenSinkResult::Plaintext,
        _ => TokenSinkResult::Continue,
    }
}
