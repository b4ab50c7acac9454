//! Writes one of Playwright's internal selectors as the locator that the test's author wrote.

/// `internal:role=button[name="Pay"i] >> nth=0` is `getByRole('button', { name: 'Pay' }).first()`.
pub fn from_selector(selector: &str) -> String {
    let calls = selector.split(" >> ").map(|part| call(part).unwrap_or_else(|| format!("locator({})", quoted(part))));
    calls.collect::<Vec<_>>().join(".")
}

fn call(part: &str) -> Option<String> {
    let (engine, body) = part.split_once('=')?;
    let attribute = || body.strip_prefix('[')?.strip_suffix(']')?.split_once('=');
    Some(match engine {
        "nth" if body == "0" => "first()".into(),
        "nth" if body == "-1" => "last()".into(),
        "nth" => format!("nth({body})"),
        "internal:control" if body == "enter-frame" => "contentFrame()".into(),
        "internal:text" => format!("getByText({})", value(body)),
        "internal:label" => format!("getByLabel({})", value(body)),
        "internal:has-text" => format!("filter({{ hasText: {} }})", value(body)),
        "internal:testid" => format!("getByTestId({})", value(attribute()?.1)),
        "internal:attr" => match attribute()? {
            ("placeholder", text) => format!("getByPlaceholder({})", value(text)),
            ("alt", text) => format!("getByAltText({})", value(text)),
            ("title", text) => format!("getByTitle({})", value(text)),
            _ => return None,
        },
        "internal:role" => match body.strip_suffix(']').and_then(|body| body.split_once('[')) {
            None => format!("getByRole({})", quoted(body)),
            Some((role, options)) => {
                let option = |text: &str| text.split_once('=').map(|(name, text)| format!("{name}: {}", value(text)));
                let options: Option<Vec<_>> = options.split("][").map(option).collect();
                format!("getByRole({}, {{ {} }})", quoted(role), options?.join(", "))
            }
        },
        _ => return None,
    })
}

/// A JSON string, which `i` or `s` follows to say how it is matched. A number or a regular expression stays as it is.
fn value(text: &str) -> String {
    serde_json::from_str::<String>(text.trim_end_matches(['i', 's'])).map_or_else(|_| text.into(), |text| quoted(&text))
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', "\\'"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn writes_a_selector_as_its_locator() {
        for (selector, locator) in [
            (
                r#"internal:role=button[name="Pay \"now\""i] >> nth=0"#,
                r#"getByRole('button', { name: 'Pay "now"' }).first()"#,
            ),
            (r#"internal:role=heading[level=1][name=/seeds/i]"#, "getByRole('heading', { level: 1, name: /seeds/i })"),
            (r#"#form >> internal:label="Email"s"#, "locator('#form').getByLabel('Email')"),
            (r#"internal:testid=[data-testid="sum"s]"#, "getByTestId('sum')"),
            (r#"internal:attr=[placeholder="What's new"i]"#, r"getByPlaceholder('What\'s new')"),
            (r#"input[name="q"]"#, r#"locator('input[name="q"]')"#),
        ] {
            assert_eq!(super::from_selector(selector), locator);
        }
    }
}
