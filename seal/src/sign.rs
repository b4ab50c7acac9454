//! Adds a signature to a PDF, as an incremental update that leaves every earlier byte as it is.

use std::collections::BTreeSet;

use lopdf::{Dictionary, Object, ObjectId, dictionary, text_string};
use rand::{Rng, SeedableRng, rngs::StdRng};
use serde::Serialize;

use crate::{
    Error, Identity, Meaning, Result, Time,
    changes::References,
    crypto::{RangeDigests, signed_data, timestamp},
    limits::{MAX_SIGNATURES, MAX_TIMESTAMP_BYTES},
    lines,
    pdf::{
        File, Revision, appearance,
        fields::{Field, box_size, first_page},
        update::Update,
    },
    verify::History,
};

/// The longest string that PDF/A allows.
const MAX_STRING_BYTES: usize = 32_767;
/// The annotation flags Print and Locked.
const INVISIBLE_WIDGET_FLAGS: i64 = 4 | 128;
/// The form's flags SignaturesExist and AppendOnly.
const SIGNED_FORM_FLAGS: i64 = 1 | 2;

type Callback<'a, T> = &'a dyn Fn(&T) -> Result<Vec<u8>>;

pub struct SignOptions<'a> {
    pub identity: &'a Identity,
    pub meaning: Meaning,
    /// A line's field name, or a part of its label. Without it, the first free line of the meaning is signed.
    pub line: Option<&'a str>,
    pub time: Time,
    /// New random bytes for each signature, from a source that is fit for keys.
    pub random_seed: [u8; 32],
    /// Gives a one-page PDF that shows the signature, with its fonts embedded.
    pub appearance: Callback<'a, AppearanceRequest>,
    /// Sends an RFC 3161 request to a timestamp authority, and gives its answer.
    pub timestamp: Option<Callback<'a, [u8]>>,
}

pub struct AppearanceRequest {
    /// In points.
    pub width: f32,
    pub height: f32,
    /// The document's language tag.
    pub language: Option<String>,
}

pub struct Signed {
    /// The signed file is the given one, followed by these bytes.
    pub update: Vec<u8>,
    pub placement: Placement,
    /// The time that the timestamp authority stated.
    pub timestamp: Option<Time>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Placement {
    /// On a line of the sign-off block.
    Line { field: String, label: Option<String> },
    /// Invisible, because the report has no sign-off block.
    NoBlock,
    /// Invisible, because the block has no unsigned line of this meaning.
    NoFreeLine,
}

pub fn sign(pdf: &[u8], options: &SignOptions) -> Result<Signed> {
    let SignOptions { identity, meaning, time, .. } = *options;
    identity.check(time)?;
    let file = File::read(pdf)?;
    let mut digests = RangeDigests::new(pdf);
    let history = History::read(&file, &[], &mut digests)?;
    check_signable(&file, &history)?;

    let revision = file.latest();
    // To define an object that a signed file refers to and lacks would be a change.
    let highest_reference = match &history.references {
        Some(references) => references.highest(),
        None if history.signatures.is_empty() => 0,
        None => References::count(revision)?.highest(),
    };
    let mut update = Update::new(revision, revision.size().max((highest_reference as usize).saturating_add(1)))?;
    let signature_id = update.reserve();
    let line = lines::choose(revision, &history, options)?;
    let placement = place(revision, &history.fields, line, signature_id, options, &mut update)?;

    let dictionary = dictionary! {
        "Type" => "Sig",
        "Filter" => "Adobe.PPKLite",
        "SubFilter" => "ETSI.CAdES.detached",
        "M" => Object::string_literal(time.to_pdf_date()),
        "Reason" => Object::string_literal(meaning.as_str()),
    };
    let room = identity.signature_size() + options.timestamp.map_or(0, |_| MAX_TIMESTAMP_BYTES);
    let mut random = StdRng::from_seed(options.random_seed);
    let mut version_id = [0; 16];
    random.fill_bytes(&mut version_id);
    let unsigned = update.finish(signature_id, dictionary, room.min(MAX_STRING_BYTES), version_id)?;

    let around_gap = [&unsigned.bytes[..unsigned.gap.start], &unsigned.bytes[unsigned.gap.end..]];
    let digest = digests.digest(identity.hash(), pdf.len(), &around_gap);
    let mut stamped = None;
    let value = signed_data::create(identity, &digest, &mut random, |value, random| {
        let Some(exchange) = options.timestamp else { return Ok(None) };
        let (token, checked) = timestamp::fetch(value, random.next_u64(), exchange)?;
        identity.check(checked.time)?;
        stamped = Some(checked.time);
        Ok(Some(token))
    })?;
    Ok(Signed { update: unsigned.fill(&value)?, placement, timestamp: stamped })
}

fn check_signable(file: &File, history: &History) -> Result<()> {
    if let Some(change) = history.changes.first() {
        let hint = "see what `testprint verify` says, and get the file as it was signed";
        return Err(Error::refused(format!("the PDF was changed after it was signed: {change}"), hint));
    }
    if !file.trailing_bytes().trim_ascii().is_empty() {
        return Err(Error::damaged("its end is cut off, or bytes were appended to it"));
    }
    if history.is_locked {
        return Err(Error::refused("an earlier signature forbids any further one", "sign before the file is locked"));
    }
    if history.signatures.len() == MAX_SIGNATURES {
        return Err(Error::refused(format!("the PDF has {MAX_SIGNATURES} signatures already"), "export it again"));
    }
    Ok(())
}

/// Gives the signature a field: `line`, or else a new one.
fn place(
    revision: Revision,
    fields: &[Field],
    line: Option<&Field>,
    signature: ObjectId,
    options: &SignOptions,
    update: &mut Update,
) -> Result<Placement> {
    let (catalog_id, mut catalog) = revision.catalog()?;
    let earlier_form = revision.dictionary(&catalog, "AcroForm")?;
    let mut form = earlier_form.clone();
    form.set("SigFlags", SIGNED_FORM_FLAGS);

    let placement = if let Some(line) = line {
        let language = revision.text(&catalog, "Lang")?;
        fill_line(revision, line, signature, update, |width, height| {
            (options.appearance)(&AppearanceRequest { width, height, language: language.clone() })
        })?;
        Placement::Line { field: line.name.clone(), label: revision.text(&line.dictionary, "TU")? }
    } else {
        let mut list = revision.array(&form, "Fields")?;
        list.push(add_invisible_field(revision, fields, signature, update)?.into());
        form.set("Fields", list);
        let has_block = fields.iter().any(|field| Meaning::of_field(&field.name).is_some());
        if has_block { Placement::NoFreeLine } else { Placement::NoBlock }
    };
    if form != earlier_form && update.set_entry(&mut catalog, "AcroForm", form) {
        update.set(catalog_id, catalog);
    }
    Ok(placement)
}

fn fill_line(
    revision: Revision,
    line: &Field,
    signature: ObjectId,
    update: &mut Update,
    draw: impl Fn(f32, f32) -> Result<Vec<u8>>,
) -> Result<()> {
    let mut field = line.dictionary.clone();
    field.set("V", signature);
    update.set(line.id, field.clone());
    for &id in &line.widgets {
        let mut widget = if id == line.id { field.clone() } else { revision.to_dictionary(&id.into())? };
        let (width, height) = box_size(revision, &widget, "Rect")?;
        if width >= 1.0 && height >= 1.0 {
            let form = appearance::import(&draw(width as f32, height as f32)?, (width, height), update)?;
            widget.set("AP", dictionary! { "N" => form });
            update.set(id, widget);
        }
    }
    Ok(())
}

fn add_invisible_field(
    revision: Revision,
    fields: &[Field],
    signature: ObjectId,
    update: &mut Update,
) -> Result<ObjectId> {
    let names: BTreeSet<_> = fields.iter().map(|field| &field.name).collect();
    let name = (1..).map(|count| format!("signature-{count}")).find(|name| !names.contains(name)).unwrap_or_default();
    let mut page = first_page(revision)?;
    // PDF/A asks no appearance of a widget without a size, and PDF/UA no tag of one that lies outside its page.
    let widget: Dictionary = dictionary! {
        "Type" => "Annot",
        "Subtype" => "Widget",
        "FT" => "Sig",
        "T" => text_string(&name),
        "TU" => text_string(&name),
        "F" => INVISIBLE_WIDGET_FLAGS,
        "Rect" => vec![Object::from(0); 4],
        "P" => page.id,
        "V" => signature,
    };
    let id = update.add(widget);
    // The page gets a list of its own, because pages may share one.
    let mut annotations = revision.array(&page.dictionary, "Annots")?;
    annotations.push(id.into());
    page.dictionary.set("Annots", annotations);
    // PDF/UA asks this of every page with annotations.
    page.dictionary.set("Tabs", "S");
    update.set(page.id, page.dictionary);
    Ok(id)
}
