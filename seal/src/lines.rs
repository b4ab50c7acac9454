//! Chooses the line of the sign-off block that a signature fills.

use crate::{
    Error, Meaning, Result, SignOptions,
    pdf::{Revision, fields::Field},
    verify::History,
    wording::one_line,
};

/// `None` if no line was asked for, and the meaning has no free one.
pub fn choose<'a>(revision: Revision, history: &'a History, options: &SignOptions) -> Result<Option<&'a Field>> {
    let meaning = options.meaning;
    let mut free = Vec::new();
    for field in
        history.fields.iter().filter(|it| it.signature.is_none() && Meaning::of_field(&it.name) == Some(meaning))
    {
        free.push((field, revision.text(&field.dictionary, "TU")?.unwrap_or_else(|| field.name.clone())));
    }
    let listed = || {
        let labels: Vec<_> =
            free.iter().map(|(field, label)| format!("“{}” ({})", one_line(label), one_line(&field.name))).collect();
        labels.join(", ")
    };
    let Some(wanted) = options.line else {
        // A command that is run twice must not take a colleague's line.
        let own = options.identity.owner().sha256;
        let has_signed = history.signatures.iter().any(|earlier| {
            earlier.meaning == Some(meaning) && earlier.signer.as_ref().is_some_and(|signer| signer.sha256 == own)
        });
        if has_signed && !free.is_empty() {
            let hint = format!("to sign a second line too, name it: {}", listed());
            return Err(Error::refused(format!("this certificate has already signed as “{meaning}”"), hint));
        }
        return Ok(free.first().map(|(field, _)| *field));
    };
    let part = wanted.trim().to_lowercase();
    let named = free.iter().find(|(field, _)| field.name == part);
    let fitting: Vec<_> = free.iter().filter(|(_, label)| label.to_lowercase().contains(&part)).collect();
    let cause = match (named, &fitting[..]) {
        (Some((field, _)), _) | (None, [(field, _)]) => return Ok(Some(field)),
        (None, []) => format!("no free line for “{meaning}” matches “{}”", one_line(wanted)),
        (None, _) => format!("several lines match “{}”", one_line(wanted)),
    };
    let hint = if free.is_empty() {
        "see the unsigned lines with `testprint verify`".into()
    } else {
        format!("name one of these: {}", listed())
    };
    Err(Error::refused(cause, hint))
}
