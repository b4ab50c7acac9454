//! Sends a request to a timestamp server (RFC 3161) over HTTP.

use std::time::Duration;

use testprint_seal::{Error, ErrorKind, MAX_TIMESTAMP_BYTES, Result};
use ureq::http::Uri;

use crate::http;

const TIMEOUT: Duration = Duration::from_secs(30);

pub fn parse_url(text: &str) -> Result<Uri, &'static str> {
    let is_http = |url: &Uri| matches!(url.scheme_str(), Some("http" | "https")) && url.host().is_some();
    text.parse().ok().filter(is_http).ok_or("give an address that starts with https:// or http://")
}

pub fn exchange(url: &Uri, request: &[u8]) -> Result<Vec<u8>> {
    // Only the host is named, because the address may hold a password.
    let failed = |cause: String| {
        Error::new(ErrorKind::Host, format!("the timestamp server {} {cause}", url.host().unwrap_or_default()))
            .hint("check the address and try again, or sign without `--timestamp`")
    };
    let sent = http::agent(TIMEOUT).post(url).content_type("application/timestamp-query").send(request);
    let mut response = sent.map_err(|error| failed(format!("cannot be reached: {error}")))?;
    if !response.status().is_success() {
        return Err(failed(format!("answered {}", response.status())));
    }
    let body = response.body_mut().with_config().limit(MAX_TIMESTAMP_BYTES as u64 + 1).read_to_vec();
    body.map_err(|error| failed(format!("gave an answer that cannot be read: {error}")))
}
