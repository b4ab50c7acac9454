//! Every route with who may call it, and what all answers have in common.

use std::sync::{Arc, LazyLock, Mutex};

use axum::{
    body::Body,
    http::{HeaderName, HeaderValue, Method, Request, StatusCode, header},
    response::{IntoResponse, Response},
};
use futures_util::{TryStreamExt, future};
use percent_encoding::percent_decode_str;
use serde_json::json;

use crate::{
    Api, Fault, Outcome, Task,
    access::{self, Role, sessions, shares, tokens, users},
    body,
    call::Call,
    changes, exports, files, history, lists, pages,
    protocol::PART,
    publish, render, requirements, retention, settings, site, views,
};

struct Route {
    method: &'static str,
    path: &'static str,
    /// The role required. `None` if the route is public, or checks a secret itself.
    role: Option<Role>,
    handler: for<'a> fn(&'a Call) -> Task<'a, Response>,
}

const OPEN: Option<Role> = None;
const VIEWER: Option<Role> = Some(Role::Viewer);
const PUBLISHER: Option<Role> = Some(Role::Publisher);
const ADMINISTRATOR: Option<Role> = Some(Role::Administrator);

macro_rules! routes {
    ($($method:ident $path:literal $role:ident $handler:path;)*) => {
        &[$(Route { method: stringify!($method), path: $path, role: $role, handler: |call| Box::pin($handler(call)) }),*]
    };
}

const ROUTES: &[Route] = routes! {
    GET    "/api/health"                                    OPEN          site::health;
    GET    "/api/openapi.json"                              OPEN          site::openapi;
    GET    "/testprint.html"                                OPEN          site::one_file;

    POST   "/api/session"                                   OPEN          sessions::sign_in;
    GET    "/api/session"                                   VIEWER        sessions::show;
    DELETE "/api/session"                                   VIEWER        sessions::sign_out;
    GET    "/api/users"                                     ADMINISTRATOR users::list;
    POST   "/api/users"                                     ADMINISTRATOR users::create;
    PATCH  "/api/users/{id}"                                ADMINISTRATOR users::change;
    DELETE "/api/users/{id}"                                ADMINISTRATOR users::delete;
    POST   "/api/users/{id}/key"                            ADMINISTRATOR users::replace_key;
    GET    "/api/tokens"                                    VIEWER        tokens::list;
    POST   "/api/tokens"                                    VIEWER        tokens::create;
    DELETE "/api/tokens/{id}"                               VIEWER        tokens::revoke;
    POST   "/api/tokens/{id}/secret"                        VIEWER        tokens::replace_secret;
    GET    "/api/shares"                                    PUBLISHER     shares::list;
    POST   "/api/shares"                                    PUBLISHER     shares::create;
    DELETE "/api/shares/{id}"                               PUBLISHER     shares::revoke;
    GET    "/share/{secret}"                                OPEN          exports::shared;
    GET    "/share/{secret}/report.pdf"                     OPEN          exports::shared;

    GET    "/api/settings"                                  ADMINISTRATOR settings::show;
    PUT    "/api/settings"                                  ADMINISTRATOR settings::store_text;
    DELETE "/api/settings"                                  ADMINISTRATOR settings::remove_text;
    PUT    "/api/settings/logo"                             ADMINISTRATOR settings::store_logo;
    DELETE "/api/settings/logo"                             ADMINISTRATOR settings::remove_logo;

    GET    "/api/rules"                                     PUBLISHER     publish::rules;
    POST   "/api/executions"                                PUBLISHER     publish::single_file;
    POST   "/api/executions/open"                           PUBLISHER     publish::open;
    PUT    "/api/executions/{id}/packs/{pack}/{part}"       PUBLISHER     publish::part;
    PUT    "/api/executions/{id}/shards/{name}"             PUBLISHER     publish::shard;
    POST   "/api/executions/{id}/finish"                    PUBLISHER     publish::finish;
    PUT    "/api/executions/{id}/pin"                       PUBLISHER     retention::pin;
    DELETE "/api/executions/{id}/pin"                       PUBLISHER     retention::pin;
    DELETE "/api/executions/{id}"                           PUBLISHER     retention::delete;
    POST   "/api/cleanup"                                   ADMINISTRATOR retention::clean_up;

    GET    "/api/executions"                                VIEWER        lists::executions;
    GET    "/api/executions/{id}"                           VIEWER        views::record;
    GET    "/api/executions/{id}/summary"                   VIEWER        views::summary;
    GET    "/api/executions/{id}/runs"                      VIEWER        views::rows;
    GET    "/api/executions/{id}/suites"                    VIEWER        views::branches;
    GET    "/api/executions/{id}/log"                       VIEWER        files::log;
    GET    "/api/executions/{id}/files"                     VIEWER        files::list;
    GET    "/api/executions/{id}/files/{*path}"             VIEWER        files::open;
    GET    "/view/{secret}/{*path}"                         OPEN          files::view;
    GET    "/api/executions/{id}/page"                      VIEWER        exports::execution;
    GET    "/api/executions/{id}/report.pdf"                VIEWER        exports::execution;
    GET    "/api/executions/{id}/report.html"               VIEWER        exports::execution;
    GET    "/api/executions/{id}/report.junit.xml"          VIEWER        exports::execution;
    GET    "/api/executions/{id}/report.xlsx"               VIEWER        exports::execution;
    GET    "/api/executions/{id}/report.csv"                VIEWER        exports::execution;
    GET    "/api/executions/{id}/export.json"               VIEWER        exports::execution;

    POST   "/api/executions/{id}/gate"                      PUBLISHER     changes::gate;
    GET    "/api/executions/{id}/changes"                   VIEWER        changes::show;
    GET    "/api/executions/{id}/changes/summary"           VIEWER        changes::show;
    GET    "/api/executions/{id}/changes/page"              VIEWER        changes::show;
    GET    "/api/executions/{id}/changes/comment.md"        VIEWER        changes::show;
    GET    "/api/executions/{id}/history"                   VIEWER        history::of_suite;
    GET    "/api/executions/{id}/history/page"              VIEWER        history::of_suite;
    GET    "/api/runs/{id}/history"                         VIEWER        history::of_test;
    GET    "/api/runs/{id}/history/page"                    VIEWER        history::of_test;

    GET    "/api/runs/{id}"                                 VIEWER        exports::run;
    GET    "/api/runs/{id}/page"                            VIEWER        exports::run;
    GET    "/api/runs/{id}/report.pdf"                      VIEWER        exports::run;
    GET    "/api/runs/{id}/report.html"                     VIEWER        exports::run;
    GET    "/api/runs/{id}/report.junit.xml"                VIEWER        exports::run;
    GET    "/api/runs/{id}/report.xlsx"                     VIEWER        exports::run;
    GET    "/api/runs/{id}/report.csv"                      VIEWER        exports::run;
    GET    "/api/runs/{id}/export.json"                     VIEWER        exports::run;

    GET    "/api/releases"                                  VIEWER        lists::releases;
    GET    "/api/releases/{release}/requirements"           VIEWER        requirements::show;
    PUT    "/api/releases/{release}/requirements"           PUBLISHER     requirements::upload;
    DELETE "/api/releases/{release}/requirements"           PUBLISHER     requirements::remove;
    GET    "/api/releases/{release}/report"                 VIEWER        exports::release;
    GET    "/api/releases/{release}/page"                   VIEWER        exports::release;
    GET    "/api/releases/{release}/report.pdf"             VIEWER        exports::release;
    GET    "/api/releases/{release}/report.html"            VIEWER        exports::release;
    GET    "/api/releases/{release}/report.xlsx"            VIEWER        exports::release;
    GET    "/api/releases/{release}/report.csv"             VIEWER        exports::release;
    GET    "/api/releases/{release}/export.json"            VIEWER        exports::release;

    GET    "/api/management/page"                           VIEWER        exports::management;
    GET    "/api/management/report.pdf"                     VIEWER        exports::management;
    GET    "/api/management/report.html"                    VIEWER        exports::management;
    GET    "/api/management/report.junit.xml"               VIEWER        exports::management;
    GET    "/api/management/report.xlsx"                    VIEWER        exports::management;
    GET    "/api/management/report.csv"                     VIEWER        exports::management;
    GET    "/api/management/export.json"                    VIEWER        exports::management;

    POST   "/api/print"                                     OPEN          render::serve_print_request;
};

/// The routes of each path.
static ROUTER: LazyLock<matchit::Router<Vec<&Route>>> = LazyLock::new(|| {
    let mut router = matchit::Router::new();
    for (index, first) in ROUTES.iter().enumerate() {
        let same = |route: &&Route| route.path == first.path;
        if !ROUTES[..index].iter().any(|route| same(&route)) {
            router.insert(first.path, ROUTES.iter().filter(same).collect()).expect("no two paths collide");
        }
    }
    router
});

/// The largest body that is drained after an error for an authenticated caller. Cloudflare allows no larger body.
const MAX_DRAINED: u64 = 100 << 20;

/// Default headers of every response. A handler may override the first two.
const HEADERS: [(HeaderName, &str); 5] = [
    (header::CACHE_CONTROL, "private, no-store"),
    (header::CONTENT_SECURITY_POLICY, "default-src 'none'; frame-ancestors 'none'; sandbox allow-downloads"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    (HeaderName::from_static("x-robots-tag"), "noindex"),
];

impl Api {
    pub async fn respond(&self, request: Request<Body>) -> Response {
        let (head, body) = request.into_parts();
        let body = Arc::new(Mutex::new(body::with_deadline(body, self.host.clone())));
        let mut call = Call { api: self.clone(), head, caller: None, params: Vec::new(), body };
        let (start, mut route) = (self.now(), None);
        let outcome = dispatch(&mut call, &mut route).await;
        // Drain the body, or a client that is still sending may see a broken connection instead of the error.
        let max_drained = if call.caller.is_some() { MAX_DRAINED } else { PART };
        if outcome.is_err() && call.length().is_some_and(|length| length <= max_drained) {
            _ = call.chunks().try_for_each(|_| future::ok(())).await;
        }
        let fault = outcome.as_ref().err().cloned();
        let mut response = match outcome {
            Err(fault) if call.wants_page() => pages::of_fault(fault),
            outcome => outcome.into_response(),
        };
        for (name, value) in HEADERS {
            response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
        }
        if call.head.method == Method::HEAD {
            *response.body_mut() = Body::empty();
        }
        // Log the route's pattern, because the path could hold a secret or the name of a private test's file.
        self.host.log(json!({
            "time": self.clock(),
            "method": call.head.method.as_str(),
            "route": route,
            "id": Some(call.param("id")).filter(|id| access::is_id(id)),
            "status": response.status().as_u16(),
            "ms": self.now() - start,
            "caller": call.caller.as_ref().map(|caller| &caller.id),
            "calls": self.calls(),
            "queries": self.queries(),
            "error": fault.map(|fault| fault.detail.map_or(fault.code, String::from)),
        }));
        response
    }
}

async fn dispatch(call: &mut Call, pattern: &mut Option<&'static str>) -> Outcome<Response> {
    let method = if call.head.method == Method::HEAD { "GET" } else { call.head.method.as_str() };
    let Ok(found) = ROUTER.at(call.head.uri.path()) else {
        return if method == "GET" { site::file(call).await } else { Err(Fault::not_found("route")) };
    };
    let Some(route) = found.value.iter().find(|route| route.method == method) else {
        let allowed = found.value.iter().map(|route| route.method).collect::<Vec<_>>().join(", ");
        let (message, hint) = ("this route does not take that method", format!("use {allowed}"));
        let fault = Fault::new(StatusCode::METHOD_NOT_ALLOWED, "method-not-allowed", message, hint);
        return Ok(([(header::ALLOW, allowed)], fault).into_response());
    };
    *pattern = Some(route.path);
    let decoded = |(name, value): (&str, _)| (name.into(), percent_decode_str(value).decode_utf8_lossy().into());
    call.params = found.params.iter().map(decoded).collect();
    call.api.prepare().await?;
    if let Some(role) = route.role {
        let caller = access::identify(call).await?;
        call.caller.insert(caller).require(role)?;
    }
    call.api.refresh_settings().await?;
    (route.handler)(call).await
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    #[test]
    fn the_openapi_document_has_each_route_with_its_role_and_no_other() {
        let document: Value = serde_json::from_str(site::OPENAPI).unwrap();
        let mut documented = Vec::new();
        for (path, methods) in document["paths"].as_object().unwrap() {
            for (method, operation) in methods.as_object().unwrap() {
                documented.push(format!("{} {path} {}", method.to_uppercase(), operation["x-role"]));
            }
        }
        let line = |route: &Route| format!("{} {} {}", route.method, route.path.replace('*', ""), json!(route.role));
        let mut served: Vec<_> = ROUTES.iter().map(line).collect();
        served.sort();
        documented.sort();
        assert_eq!(documented, served);
        assert!(ROUTER.at("/api/executions/open").is_ok());
    }
}
