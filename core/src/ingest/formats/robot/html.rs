//! The HTML in a message, where libraries put their screenshots and videos.

use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};

use crate::{
    ingest::{formats::shared::links, syntax::xml::unescape},
    model::Attachment,
};

/// The text, with a line for each `<br>`, and the pictures and videos.
pub fn read(html: &str) -> (String, Vec<Attachment>) {
    let (mut reader, mut text, mut media) = (Reader::from_str(html), String::new(), Vec::new());
    let config = reader.config_mut();
    (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) = (false, true, true);
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => match tag.name().into_inner() {
                "img" | "video" | "source" => media.extend(source(&tag)),
                "br" | "hr" | "p" | "tr" | "li" | "div" => text.push('\n'),
                _ => {}
            },
            Ok(Event::Text(part)) => text.push_str(&part),
            Ok(Event::GeneralRef(name)) => text.push_str(&unescape(format!("&{};", &*name).into())),
            Ok(Event::Eof) | Err(_) => return (text, media),
            Ok(_) => {}
        }
    }
}

pub fn text(html: &str) -> String {
    read(html).0
}

fn source(tag: &BytesStart) -> Option<Attachment> {
    let mut attributes = tag.html_attributes();
    let source = attributes.with_checks(false).flatten().find(|attribute| attribute.key.0 == "src")?;
    let media = links::media(&unescape(source.value))?;
    Some(Attachment { name: media.size.map(|_| "screenshot".into()), ..media })
}
