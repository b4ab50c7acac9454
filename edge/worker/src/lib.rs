//! The API on a Cloudflare Worker, with D1 as its database, R2 as its blob store and the app as static assets.

mod d1;
mod host;
mod r2;
mod spool;

use std::sync::{Arc, Mutex};

use axum::{
    body::Body,
    response::{IntoResponse, Response},
};
use futures_util::future::{self, Either};
use testprint_core::{Code, Error, Settings, Zone};
use testprint_edge::{Api, CallLimits, Config, Fault, Outcome, Server};
use wasm_bindgen::prelude::*;
use worker::{
    Env,
    wasm_bindgen_futures::{self, JsFuture},
    web_sys,
};

/// The memory budget of all requests. With the module's data and the JavaScript heap, an isolate stays within 96 MB.
const MEMORY_MIB: u32 = 78;
/// The free plan's limits. A Worker cannot tell its plan, and on a paid one these only spread work over more requests.
const CALL_LIMITS: CallLimits = CallLimits { calls: 1000, queries: 50 };
/// The most executions in one report. Each costs a call to R2.
const MAX_EXECUTIONS: usize = 900;

type Variables = Vec<Option<String>>;

/// When `abandoned` resolves, the request is dropped and its memory freed. The store stays consistent, as after a
/// crash.
#[wasm_bindgen]
pub async fn respond(
    request: web_sys::Request,
    env: Env,
    abandoned: js_sys::Promise,
) -> Result<web_sys::Response, JsValue> {
    let request = worker::request_from_wasm(request)?.map(Body::new);
    let response: Response = match api(env) {
        Ok(api) => match future::select(Box::pin(api.respond(request)), JsFuture::from(abandoned)).await {
            Either::Left((response, _)) => response,
            Either::Right((_, request)) => {
                drop(request);
                worker::console_log!(r#"{{"error":"abandoned"}}"#);
                Fault::busy("the client has left").into_response()
            }
        },
        Err(fault) => {
            worker::console_error!("{fault}");
            fault.into_response()
        }
    };
    Ok(worker::response_to_wasm(response)?)
}

#[wasm_bindgen(js_name = cleanUp)]
pub async fn clean_up(env: Env) -> Result<(), JsError> {
    api(env)?.clean_up().await;
    Ok(())
}

fn api(env: Env) -> Outcome<Api> {
    // Cloudflare may keep an isolate when only variables or secrets change. Rebuild the server then, or a replaced
    // token would still work.
    static SERVER: Mutex<Option<(Variables, Arc<Server>)>> = Mutex::new(None);
    let variable = |name: &str| js_sys::Reflect::get(&env, &name.into()).ok().and_then(text);
    let values: Vec<_> = Config::VARIABLES.into_iter().chain(["TESTPRINT_SETTINGS"]).map(variable).collect();
    let mut known = SERVER.lock().map_err(Fault::internal)?;
    let server = match known.as_ref().filter(|(same, _)| *same == values) {
        Some((_, server)) => server.clone(),
        None => known.insert((values, Server::new(config(&variable)?))).1.clone(),
    };
    let sql = d1::D1::new(env.d1("DATABASE").map_err(Fault::internal)?);
    let blobs = r2::R2::new(env.bucket("BLOBS").map_err(Fault::internal)?);
    let host = host::Isolate::new(env.assets("ASSETS").map_err(Fault::internal)?);
    Ok(Api::new(server, Arc::new(sql), Arc::new(blobs), Arc::new(host)))
}

/// `wrangler.toml` lets a variable be a number.
fn text(value: JsValue) -> Option<String> {
    value.as_string().or_else(|| value.as_f64().map(|number| number.to_string()))
}

fn config(variable: &dyn Fn(&str) -> Option<String>) -> Result<Config, Error> {
    let settings_text = variable("TESTPRINT_SETTINGS").unwrap_or_default();
    let settings = Settings::parse(&settings_text).map_err(|error| error.in_file("TESTPRINT_SETTINGS"))?;
    if settings.brand.logo.as_ref().is_some_and(|logo| !logo.starts_with("data:"))
        || settings.chromium.stylesheet.is_some()
    {
        let cause = "a Worker has no files: store the logo in the app, and give the style sheet as `css`";
        return Err(Error::new(Code::InvalidSettings, cause).in_file("TESTPRINT_SETTINGS"));
    }
    testprint_core::wording::Language::check(&settings)?;
    let config = Config::read(variable, settings, Zone::default(), MEMORY_MIB)?;
    Ok(Config { settings_text, max_executions: MAX_EXECUTIONS, call_limits: Some(CALL_LIMITS), ..config })
}
