//! What the settings add to make a report a controlled document: its title and number, the authors' texts and the sign-off.

use alloc::{format, string::String, vec::Vec};

use super::{Builder, cells::plain};
use crate::{
    base::settings::{DocumentRecord, SignOff},
    model::Text,
    present::{
        document::{Block, Document, Fact, Signer, narrative},
        language::{Language, say},
        wording::excerpt,
    },
};

impl Builder<'_> {
    /// Adds the record's facts to a band. If the record has a title, the band's own becomes a fact with this `label`.
    pub(super) fn band_with_record(&self, mut band: Block, label: &str) -> Block {
        let (language, DocumentRecord { title, number, revision, product, .. }) =
            (self.language, &self.settings.document);
        if let Block::Band { title: shown, facts, marker: _ } = &mut band {
            let replaced = title.as_ref().map(|title| core::mem::replace(shown, plain(&*excerpt(title, 200))));
            let fact = |label: &str, value: &Option<Text>| Some(Fact::new(label, &*excerpt(value.as_ref()?, 160)));
            let own = [
                fact(language.get("Product"), product),
                replaced.map(|value| Fact { label: label.into(), value }),
                fact(language.get("Document number"), number),
                fact(language.get("Revision"), revision),
            ];
            facts.splice(0..0, own.into_iter().flatten());
        }
        band
    }

    pub(super) fn scope_and_configuration(&self) -> Vec<Block> {
        let (language, record) = (self.language, &self.settings.document);
        let mut blocks = part(language, language.get("Scope"), &record.scope);
        blocks.append(&mut part(language, language.get("Test configuration"), &record.configuration));
        blocks
    }

    pub(super) fn conclusion(&self) -> Vec<Block> {
        let language = self.language;
        let mut blocks = part(language, language.get("Conclusion"), &self.settings.document.conclusion);
        let note = language.get("The authors wrote this conclusion. It is not derived from the results.");
        blocks.extend((!blocks.is_empty()).then(|| Block::note(note)));
        blocks
    }
}

impl Document<'_> {
    /// Puts the record's title, number and revision on every page.
    pub(super) fn with_record(mut self, DocumentRecord { title, number, revision, .. }: &DocumentRecord) -> Self {
        let (language, short) = (self.language, |text: &str| String::from(excerpt(text, 40)));
        let replaced = title.as_ref().map(|title| core::mem::replace(&mut self.title, excerpt(title, 200).into()));
        self.context.splice(0..0, replaced.as_deref().map(short));
        let revision =
            revision.as_ref().map(|revision| say!(language, "Revision {revision}", revision = short(revision)));
        // In the footer they come first, and so are never shortened.
        let id = number.as_deref().map(short).into_iter().chain(revision).chain([self.id]);
        Self { id: id.collect::<Vec<_>>().join(" · "), ..self }
    }
}

fn part(language: &Language, title: &str, markdown: &Option<Text>) -> Vec<Block> {
    let blocks =
        markdown.iter().map(|text| [Block::heading(1, title)].into_iter().chain(narrative::blocks(language, text)));
    blocks.flatten().collect()
}

/// A line for each role, or for each meaning if the settings name no role.
pub(super) fn sign_off(language: &Language, SignOff { prepared, reviewed, approved }: &SignOff) -> [Block; 2] {
    let meanings = [
        ("prepared", language.get("Prepared by"), prepared),
        ("reviewed", language.get("Reviewed by"), reviewed),
        ("approved", language.get("Approved by"), approved),
    ];
    let (mut signers, has_roles) = (Vec::new(), meanings.iter().any(|(.., roles)| !roles.is_empty()));
    for (name, meaning, roles) in meanings {
        let roles = roles.iter().map(|role| Some(excerpt(role, 60).into())).chain((!has_roles).then_some(None));
        let signer = |(count, role)| Signer { meaning: meaning.into(), role, field: format!("{name}-{count}").into() };
        signers.extend((1..).zip(roles).map(signer));
    }
    [Block::heading(1, language.get("Sign-off")), Block::SignOff(signers)]
}
