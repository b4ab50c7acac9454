//! HTTP requests to the server. All are idempotent, so they are retried after errors that may be temporary.

use std::{env, io, thread, time::Duration};

use serde::{Serialize, de::DeserializeOwned};
use testprint_core::{BaseUrl, Code, Error, Result};
use testprint_edge::Fault;
pub use testprint_edge::protocol::escaped;
use ureq::{
    Agent,
    http::{Method, Request, header},
};

/// The pauses between tries, in seconds.
const RETRY_DELAYS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const MAX_RETRY_DELAY: f32 = 60.0;

pub struct Client {
    agent: Agent,
    server: String,
    token: String,
}

pub struct RequestError {
    /// `None` if the server gave no answer.
    pub status: Option<u16>,
    pub error: Error,
}

impl Client {
    pub fn new(server: &BaseUrl) -> Result<Self> {
        let token = env::var("TESTPRINT_TOKEN").unwrap_or_default().trim().to_owned();
        if token.is_empty() || !token.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
            return Err(Error::new(Code::InvalidOption, "TESTPRINT_TOKEN holds no token")
                .hint("set it to a publisher's token, which an administrator makes in the app"));
        }
        Ok(Self { agent: crate::http::agent(Duration::from_secs(300)), server: server.as_str().into(), token })
    }

    pub fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, RequestError> {
        self.send(Method::GET, path, None)
    }

    pub fn post<T: DeserializeOwned>(&self, path: &str, body: &impl Serialize) -> Result<T, RequestError> {
        self.send(Method::POST, path, Some(("application/json", serde_json::json!(body).to_string().as_bytes())))
    }

    pub fn put<T: DeserializeOwned>(&self, path: &str, media_type: &str, body: &[u8]) -> Result<T, RequestError> {
        self.send(Method::PUT, path, Some((media_type, body)))
    }

    fn send<T: DeserializeOwned>(
        &self,
        method: Method,
        path: &str,
        body: Option<(&str, &[u8])>,
    ) -> Result<T, RequestError> {
        let mut pauses = RETRY_DELAYS.into_iter();
        loop {
            let (request_error, retry_after) = match self.send_once(&method, path, body) {
                Ok((200..300, _, bytes)) => {
                    return serde_json::from_slice(if bytes.is_empty() { b"null" } else { &bytes })
                        .map_err(|_| self.request_error(200, &bytes));
                }
                Ok((status @ (408 | 429 | 500 | 502..=504 | 520..=530), retry_after, bytes)) => {
                    (self.request_error(status, &bytes), retry_after)
                }
                Ok((status, _, bytes)) => return Err(self.request_error(status, &bytes)),
                Err(ureq::Error::Io(error)) if is_bad_certificate(&error) => {
                    let hint = "check the address; on Linux, name your own authority's certificate in SSL_CERT_FILE";
                    return Err(Error::new(Code::Io, format!("{} is not trusted: {error}", self.server))
                        .hint(hint)
                        .into());
                }
                Err(error) => {
                    let cause = format!("{} does not answer: {error}", self.server);
                    (Error::new(Code::Io, cause).hint("check the address, and publish again").into(), None)
                }
            };
            let pause = pauses.next().ok_or(request_error)?;
            thread::sleep(Duration::from_secs_f32(retry_after.map_or(pause, f32::from).clamp(pause, MAX_RETRY_DELAY)));
        }
    }

    /// Sends the request once. Returns the status, `Retry-After` and the body.
    fn send_once(
        &self,
        method: &Method,
        path: &str,
        body: Option<(&str, &[u8])>,
    ) -> Result<(u16, Option<u16>, Vec<u8>), ureq::Error> {
        let request = Request::builder().method(method).uri(format!("{}/api/{path}", self.server));
        let request = request.header(header::AUTHORIZATION, format!("Bearer {}", self.token));
        let mut response = match body {
            Some((media_type, bytes)) => {
                self.agent.run(request.header(header::CONTENT_TYPE, media_type).body(bytes)?)?
            }
            None => self.agent.run(request.body(())?)?,
        };
        let retry_after =
            response.headers().get(header::RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
        Ok((response.status().as_u16(), retry_after, response.body_mut().read_to_vec()?))
    }

    fn request_error(&self, status: u16, body: &[u8]) -> RequestError {
        let error = match Fault::from_body(body) {
            Some(_) if status == 401 => Error::new(Code::Io, "the server does not know the token in TESTPRINT_TOKEN")
                .hint("it may have been revoked; an administrator makes a new one in the app"),
            Some(error) => Error::new(Code::Io, error.message).hint(error.hint),
            None => Error::new(Code::Io, format!("{} answered {status}, and not as testprint does", self.server))
                .hint("give the server's own address, with https if it redirects to that"),
        };
        RequestError { status: Some(status), error }
    }
}

fn is_bad_certificate(error: &io::Error) -> bool {
    matches!(error.get_ref().and_then(|inner| inner.downcast_ref()), Some(rustls::Error::InvalidCertificate(_)))
}

impl From<Error> for RequestError {
    fn from(error: Error) -> Self {
        Self { status: None, error }
    }
}

impl From<RequestError> for Error {
    fn from(request_error: RequestError) -> Self {
        request_error.error
    }
}
