//! The lines of a `<system-out>` or `<system-err>`.

use alloc::vec::Vec;

use crate::{
    base::Assets,
    model::{Attachment, Content},
    write::markup::Markup,
};

/// An element that is written only if it gets a line.
pub struct Lines<'a> {
    out: &'a mut Vec<u8>,
    indent: &'a str,
    element: &'a str,
    open: bool,
}

impl<'a> Lines<'a> {
    pub fn new(out: &'a mut Vec<u8>, indent: &'a str, element: &'a str) -> Self {
        Self { out, indent, element, open: false }
    }

    /// Starts a line, to which the caller appends its own markup.
    pub fn line(&mut self) -> &mut Vec<u8> {
        if core::mem::replace(&mut self.open, true) {
            self.out.raw("\n")
        } else {
            self.out.raw(self.indent).raw("<").raw(self.element).raw(">")
        }
    }

    /// Writes text from the input. An `[[ATTACHMENT|…]]` marker in it would make a CI system publish any file that it
    /// names, so markers are broken up.
    pub fn text(&mut self, text: &str) {
        if memchr::memchr(b'|', text.as_bytes()).is_some() {
            self.line().text(&text.replace("[[ATTACHMENT|", "[[ATTACHMENT |").replace("[[PROPERTY|", "[[PROPERTY |"));
        } else {
            self.line().text(text);
        }
    }

    /// A `[[PROPERTY|…]]` marker. The lines of a value are separated by commas, and markers in it are broken up.
    pub fn property(&mut self, name: &str, value: &str) {
        let property = alloc::format!("{}={value}", name.replace('=', " ")).replace('\n', ", ");
        let property = property.replace("[[ATTACHMENT|", "[[ATTACHMENT |").replace("[[PROPERTY|", "[[PROPERTY |");
        self.line().raw("[[PROPERTY|").text(&property).raw("]]");
    }

    /// One marker for each screenshot that the host has on disk, unless its path holds a secret.
    pub fn screenshots<'b>(&mut self, attachments: impl IntoIterator<Item = &'b Attachment>, assets: &dyn Assets) {
        let mut seen = alloc::collections::BTreeSet::new();
        for attachment in attachments.into_iter().filter(|attachment| attachment.is_image()) {
            if let Content::File(path) = &attachment.content
                && attachment.path.as_deref() == Some(path)
                && seen.insert(path)
                && let Some(on_disk) = assets.disk_path(path)
            {
                self.line().raw("[[ATTACHMENT|").text(&crate::model::Text::new(&on_disk)).raw("]]");
            }
        }
    }

    pub fn finish(self) {
        if self.open {
            self.out.raw("</").raw(self.element).raw(">\n");
        }
    }
}
