//! Finds the files in a `multipart/form-data` body, as browsers and `curl --form` send it.

use memchr::memmem;

use crate::{Fault, Outcome};

/// The name and the bytes of each part. Every part must be a file, and a body that is cut off is refused.
pub fn files<'a>(content_type: &str, body: &'a [u8]) -> Outcome<Vec<(String, &'a [u8])>> {
    let refused = |cause| Fault::invalid(cause).hint("send each file as curl --form file=@FILE does");
    let damaged = || refused("the form is damaged or cut off");
    let boundary = parameter(content_type, "boundary").filter(|boundary| !boundary.is_empty()).ok_or_else(damaged)?;
    let delimiter = format!("\r\n--{boundary}");
    let mut rest = split_at(body, &delimiter[2..]).ok_or_else(damaged)?.1;
    let mut files = Vec::new();
    while !rest.starts_with(b"--") {
        let (part, after) = split_at(rest, &delimiter).ok_or_else(damaged)?;
        let (headers, bytes) = split_at(part, "\r\n\r\n").ok_or_else(damaged)?;
        let headers = String::from_utf8_lossy(headers);
        let disposition = headers.lines().find(|line| line.to_ascii_lowercase().starts_with("content-disposition:"));
        let name = disposition.and_then(|line| parameter(line, "filename"));
        files.push((name.ok_or_else(|| refused("a field of the form is no file"))?.replace("%22", "\""), bytes));
        rest = after;
    }
    Ok(files)
}

fn split_at<'a>(bytes: &'a [u8], separator: &str) -> Option<(&'a [u8], &'a [u8])> {
    memmem::find(bytes, separator.as_bytes()).map(|at| (&bytes[..at], &bytes[at + separator.len()..]))
}

/// The value of a parameter in a header such as `form-data; name="file"; filename="a;b.csv"`.
fn parameter<'a>(header: &'a str, wanted: &str) -> Option<&'a str> {
    let mut rest = header;
    loop {
        let (name, after) = rest.split_once(';')?.1.split_once('=')?;
        let (value, after) = match after.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"')?,
            None => after.split_at(after.find(';').unwrap_or(after.len())),
        };
        if name.trim().eq_ignore_ascii_case(wanted) {
            return Some(value.trim());
        }
        rest = after;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TYPE: &str = "multipart/form-data; charset=utf-8; boundary=\"b\"";
    const BODY: &str = "--b\r\ncontent-disposition: form-data; name=\"x;filename=y\"; filename=\"a;%22b.csv\"\r\n\r\n\
        one\r\n\r\n--b\r\nContent-Type: text/csv\r\nContent-Disposition: form-data; filename=c.md\r\n\r\n\r\n--b--";

    #[test]
    fn gives_each_file_with_its_exact_bytes() {
        let want = [("a;\"b.csv".into(), &b"one\r\n"[..]), ("c.md".into(), b"")];
        assert_eq!(files(TYPE, BODY.as_bytes()).ok().as_deref(), Some(&want[..]));
    }

    #[test]
    fn refuses_a_form_that_is_cut_off_or_has_another_field() {
        (0..BODY.len()).for_each(|end| assert!(files(TYPE, &BODY.as_bytes()[..end]).is_err(), "{end}"));
        assert!(files(TYPE, BODY.replace("filename=c.md", "name=c").as_bytes()).is_err());
        assert!(files("multipart/form-data", BODY.as_bytes()).is_err());
    }
}
