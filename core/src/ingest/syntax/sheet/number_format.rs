//! The number formats that people give to ids, such as `000`, `0.00` and `"SRS-"000`.

/// `number` as `format` shows it. `None` if the format has more than digits and fixed text, or would round it.
pub fn apply(format: &str, number: &str) -> Option<String> {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let (mut before, mut digits, mut after) = (String::new(), String::new(), String::new());
    let (mut characters, mut in_quotes) = (format.chars(), false);
    while let Some(character) = characters.next() {
        let literal = match character {
            '"' => {
                in_quotes = !in_quotes;
                continue;
            }
            _ if in_quotes => character,
            '0' | '#' | '.' if after.is_empty() => {
                digits.push(character);
                continue;
            }
            '\\' => characters.next()?,
            '-' | ' ' => character,
            _ => return None,
        };
        if digits.is_empty() { &mut before } else { &mut after }.push(literal);
    }
    let (whole_format, fraction_format) = digits.split_once('.').unwrap_or((&digits, ""));
    let [width, decimals] = [whole_format, fraction_format].map(|part| part.matches('0').count());
    let point = if decimals > 0 { "." } else { "" };
    // `48.00` is a column's format, where `1.10` is an id.
    let is_id = !digits.is_empty() && !whole.starts_with('-') && (decimals == 0) == fraction.is_empty();
    (is_id && fraction.len() <= decimals)
        .then(|| format!("{before}{whole:0>width$}{point}{fraction:0<decimals$}{after}"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn shows_an_id_as_a_spreadsheet_does() {
        for (format, number, shown) in [
            ("000", "7", Some("007")),
            ("\"SRS-\"000", "1234", Some("SRS-1234")),
            ("\\R\\-#", "7", Some("R-7")),
            ("0.00", "1.1", Some("1.10")),
            ("0.00", "48", None),
            ("0", "1.5", None),
            ("#,##0", "1234", None),
            ("General", "7", None),
        ] {
            assert_eq!(super::apply(format, number).as_deref(), shown, "{format}");
        }
    }
}
