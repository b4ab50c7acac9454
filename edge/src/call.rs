//! One HTTP request as a handler sees it, and helpers for common responses.

use std::{
    sync::{Arc, Mutex, PoisonError},
    task::Context,
};

use axum::{
    Json,
    http::{HeaderName, Method, StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::{Serialize, de::DeserializeOwned};
use testprint_core::{BaseUrl, wording};

use crate::{Api, Chunks, Fault, Outcome, access::Caller, protocol::escaped};

const MAX_JSON: usize = 256 << 10;

pub struct Call {
    pub api: Api,
    pub head: Parts,
    /// Set on every route that requires a role.
    pub caller: Option<Caller>,
    /// The route's parameters, decoded.
    pub params: Vec<(String, String)>,
    pub body: Arc<Mutex<Chunks>>,
}

impl Call {
    pub fn caller(&self) -> Outcome<&Caller> {
        self.caller.as_ref().ok_or_else(|| Fault::internal("an open route asked for its caller"))
    }

    pub fn param(&self, name: &str) -> &str {
        self.params.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value)
    }

    pub fn header(&self, name: impl header::AsHeaderName) -> Option<&str> {
        self.head.headers.get(name)?.to_str().ok()
    }

    /// Parses the query. An empty parameter counts as absent, because that is what an unset variable in a script gives.
    pub fn query<T: DeserializeOwned>(&self) -> Outcome<T> {
        parse_query(self.head.uri.query().unwrap_or_default().split('&').filter(|pair| !is_blank(pair)).collect())
    }

    pub fn has_blank(&self, name: &str) -> bool {
        let mut pairs = self.head.uri.query().unwrap_or_default().split('&');
        pairs.any(|pair| is_blank(pair) && pair.trim_end_matches('=') == name)
    }

    /// Whether a person has opened the address in a browser. They get a page where a program gets JSON.
    pub fn wants_page(&self) -> bool {
        self.head.method == Method::GET
            && !self.head.headers.contains_key(header::AUTHORIZATION)
            && self.header(header::ACCEPT).is_some_and(|accepted| accepted.starts_with("text/html"))
    }

    /// The language that the query asks for, or else that of the settings.
    pub fn language(&self) -> Outcome<wording::Language> {
        #[derive(serde::Deserialize)]
        struct Params {
            language: Option<testprint_core::settings::Namespace>,
        }
        let Params { language } = self.query()?;
        Ok(wording::Language::built_in(language.as_ref().map(|tag| tag.as_str()), self.api.settings())?)
    }

    /// `?` and the query, or nothing.
    pub fn query_suffix(&self) -> String {
        self.head.uri.query().map(|query| format!("?{query}")).unwrap_or_default()
    }

    /// The `Content-Length` header.
    pub fn length(&self) -> Option<u64> {
        self.header(header::CONTENT_LENGTH)?.parse().ok()
    }

    pub fn required_length(&self) -> Outcome<u64> {
        self.length().ok_or_else(|| {
            let (message, hint) = ("the request does not state its length", "send a Content-Length header");
            Fault::new(StatusCode::LENGTH_REQUIRED, "length-required", message, hint)
        })
    }

    /// The unread rest of the body.
    pub fn chunks(&self) -> Chunks {
        let body = self.body.clone();
        let poll =
            move |context: &mut Context| body.lock().unwrap_or_else(PoisonError::into_inner).poll_next_unpin(context);
        stream::poll_fn(poll).boxed()
    }

    /// The whole body. `hint` says what to do if it has more than `most` bytes.
    pub async fn bytes(&self, most: usize, hint: &str) -> Outcome<Vec<u8>> {
        let (mut chunks, mut bytes) = (self.chunks(), Vec::new());
        while let Some(chunk) = chunks.try_next().await? {
            bytes.extend_from_slice(&chunk);
            if bytes.len() > most {
                return Err(Fault::too_large(format!("the body is larger than {}", wording::size(most as u64)), hint));
            }
        }
        Ok(bytes)
    }

    pub async fn json<T: DeserializeOwned>(&self) -> Outcome<T> {
        let bytes = self.bytes(MAX_JSON, "send only the fields that the route takes").await?;
        serde_json::from_slice(&bytes).map_err(|error| Fault::invalid(format!("the body is not right: {error}")))
    }

    /// The host and port that the request came to.
    pub fn authority(&self) -> &str {
        self.head.uri.authority().map(|authority| authority.as_str()).or(self.header(header::HOST)).unwrap_or_default()
    }

    pub fn base_url(&self) -> Outcome<BaseUrl> {
        if let Some(base) = &self.api.config().base_url {
            return Ok(base.clone());
        }
        let scheme = self.head.uri.scheme_str().or(self.header("x-forwarded-proto")).unwrap_or("http");
        let authority = self.authority().parse::<axum::http::uri::Authority>().ok();
        let base = authority.and_then(|authority| format!("{scheme}://{authority}").parse().ok());
        base.ok_or_else(|| Fault::invalid("the request names no host"))
    }
}

/// `pairs` are `name=value`, still encoded. Every field of `T` is optional, so each pair can be tried alone.
pub fn parse_query<T: DeserializeOwned>(pairs: Vec<&str>) -> Outcome<T> {
    serde_urlencoded::from_str(&pairs.join("&")).map_err(|error| {
        let wrong = pairs.iter().find(|pair| serde_urlencoded::from_str::<T>(pair).is_err());
        let fault =
            Fault::invalid(format!("`{}` is not right: {error}", wording::excerpt(wrong.unwrap_or(&"the query"), 80)));
        if wrong.is_some_and(|pair| pair.contains('+')) { fault.hint("in a query, write + as %2B") } else { fault }
    })
}

fn is_blank(pair: &str) -> bool {
    pair.split_once('=').is_none_or(|(_, value)| value.is_empty())
}

pub fn wrong_body_length() -> Fault {
    Fault::invalid("the body is not as long as it states").hint("send it again")
}

pub fn json(value: impl Serialize) -> Outcome<Response> {
    Ok(Json(value).into_response())
}

pub fn created(value: impl Serialize) -> Outcome<Response> {
    Ok((StatusCode::CREATED, Json(value)).into_response())
}

pub fn no_content() -> Response {
    StatusCode::NO_CONTENT.into_response()
}

/// Responds with 204 if the `thing` was found, else with 404.
pub fn no_content_if(found: bool, thing: &str) -> Outcome<Response> {
    found.then(no_content).ok_or_else(|| Fault::not_found(thing))
}

/// The `Content-Disposition` header. `kind` is `attachment` or `inline`. Old clients get an ASCII-only name.
pub fn disposition(kind: &str, name: &str) -> (HeaderName, String) {
    let plain: String =
        name.chars().map(|c| if c.is_ascii_alphanumeric() || ".-_".contains(c) { c } else { '_' }).collect();
    let exact = if plain == name { String::new() } else { format!("; filename*=UTF-8''{}", escaped(name)) };
    (header::CONTENT_DISPOSITION, format!("{kind}; filename=\"{plain}\"{exact}"))
}
