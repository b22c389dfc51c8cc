//! XML from a file that may be of any size.

use gridway_core::{Error, Result, memory};
use roxmltree::{Document, ParsingOptions};

/// The parser calls itself for each level of elements.
const DEEPEST: usize = 64;

/// About what the parser holds for a tag, its attributes and the space after it.
const BYTES_PER_TAG: usize = 256;

/// Each tag that opens or closes an element, without its angle brackets. Any other markup is passed over.
fn tags(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            text = text.split_once('<')?.1;
            let spans = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];
            if let Some((start, end)) = spans.into_iter().find(|span| text.starts_with(span.0)) {
                text = text[start.len()..].split_once(end)?.1;
                continue;
            }
            let mut quote = None;
            let end = text.bytes().position(|byte| {
                match quote {
                    None if matches!(byte, b'"' | b'\'') => quote = Some(byte),
                    Some(open) if open == byte => quote = None,
                    _ => {}
                }
                quote.is_none() && matches!(byte, b'>' | b'[')
            });
            let tag;
            (tag, text) = text.split_at(end.unwrap_or(text.len()));
            if !tag.starts_with('!') {
                return Some(tag);
            }
        }
    })
}

/// The name of the outermost element, if the text begins as XML does.
pub(super) fn root_name(text: &str) -> Option<&str> {
    tags(text).next().filter(|_| text.starts_with('<'))?.split_ascii_whitespace().next()
}

/// `damaged` makes the error from its cause.
pub(super) fn parse(text: &str, damaged: fn(String) -> Error) -> Result<Document<'_>> {
    check_size(text, damaged)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| {
        damaged(format!("the XML is not valid, or is cut short ({})", error.to_string().escape_debug()))
    })
}

/// Refuses what would overflow the parser's stack, or multiply in it.
fn check_size(text: &str, damaged: fn(String) -> Error) -> Result<()> {
    // Old maps name a document type, but none declares anything.
    if ["<!ENTITY", "<!ELEMENT", "<!ATTLIST", "<!NOTATION"].iter().any(|it| text.contains(it)) {
        return Err(damaged("the XML declares entities or elements of its own".to_owned()));
    }
    let (mut depth, mut count) = (0usize, 0usize);
    for tag in tags(text) {
        depth = if tag.starts_with('/') {
            depth.saturating_sub(1)
        } else {
            depth + usize::from(!tag.ends_with('/'))
        };
        count += 1;
        if depth > DEEPEST {
            return Err(damaged(format!("the XML is nested more than {DEEPEST} deep")));
        }
    }
    memory::check(count.saturating_mul(BYTES_PER_TAG).saturating_add(text.len()))
}
