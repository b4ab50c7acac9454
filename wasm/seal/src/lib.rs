//! The WebAssembly binding of the seal crate. Each function converts its arguments, calls it and converts the result.
//!
//! It does not link the core, so `seal.wasm` is small. The look of a signature comes from `full.wasm`, by a callback.

mod convert;

use js_sys::{Object, Reflect, Uint8Array};
use serde_json::json;
use testprint_seal::{
    AppearanceRequest, Certificate, Error, ErrorKind, Meaning, PrivateKey, SignOptions, Time, wording::quoted,
};
use wasm_bindgen::prelude::*;

use self::convert::{error_in, invalid_option, to_js};

#[wasm_bindgen]
extern "C" {
    pub type NamedBytes;

    #[wasm_bindgen(method, getter)]
    fn path(this: &NamedBytes) -> String;

    #[wasm_bindgen(method, getter)]
    fn bytes(this: &NamedBytes) -> Vec<u8>;

    pub type SignRequest;

    #[wasm_bindgen(method, getter)]
    fn key(this: &SignRequest) -> NamedBytes;

    #[wasm_bindgen(method, getter)]
    fn certificates(this: &SignRequest) -> Vec<NamedBytes>;

    #[wasm_bindgen(method, getter)]
    fn password(this: &SignRequest) -> Option<String>;

    #[wasm_bindgen(method, getter)]
    fn meaning(this: &SignRequest) -> String;

    #[wasm_bindgen(method, getter)]
    fn line(this: &SignRequest) -> Option<String>;

    /// In milliseconds.
    #[wasm_bindgen(method, getter)]
    fn now(this: &SignRequest) -> f64;

    #[wasm_bindgen(method, getter, js_name = randomSeed)]
    fn random_seed(this: &SignRequest) -> Vec<u8>;

    /// `undefined` if it failed. JavaScript keeps the error.
    #[wasm_bindgen(method)]
    fn draw(this: &SignRequest, width: f32, height: f32, language: Option<String>, name: &str) -> Option<Vec<u8>>;
}

/// `is_export_changed` is what the core found about the export that the PDF carries.
#[wasm_bindgen]
pub fn verify(
    pdf: &NamedBytes,
    trusted: Vec<NamedBytes>,
    required: Vec<String>,
    is_export_changed: bool,
) -> Result<JsValue, JsValue> {
    let required = required.iter().map(|text| parse_meaning(text)).collect::<Result<Vec<_>, _>>()?;
    let mut found =
        testprint_seal::verify(&pdf.bytes(), &certificates_in(&trusted)?, &required).map_err(error_in(pdf))?;
    if is_export_changed {
        found.note_changed_export();
    }
    to_js(&Checked { description: found.describe(), findings: found })
}

/// Unlike `json!`, a struct keeps the order of the fields.
#[derive(serde::Serialize)]
struct Checked {
    findings: testprint_seal::Verification,
    description: testprint_seal::wording::Description,
}

/// The name and the fingerprint of each certificate in a file.
#[wasm_bindgen(js_name = listCertificates)]
pub fn list_certificates(file: NamedBytes) -> Result<JsValue, JsValue> {
    let owners = certificates_in(&[file])?.into_iter().map(|certificate| certificate.owner());
    to_js(&owners.map(|owner| json!({ "name": quoted(&owner.name), "sha256": owner.sha256 })).collect::<Vec<_>>())
}

/// The signed file is `pdf`, followed by the `update` of the result.
#[wasm_bindgen]
pub fn sign(pdf: &NamedBytes, request: &SignRequest) -> Result<Object, JsValue> {
    let (key, certificates, meaning) = (request.key(), request.certificates(), parse_meaning(&request.meaning())?);
    let time = Time::from_unix_seconds(request.now() as i64 / 1000);
    let time = time.ok_or_else(|| invalid_option("this computer's clock is wrong"))?;
    let random_seed = request.random_seed().try_into().map_err(|_| invalid_option("the seed must have 32 bytes"))?;

    let given = certificates_in(&certificates)?;
    let identity = PrivateKey::read(&key.bytes(), request.password().as_deref());
    let identity = identity.and_then(|key| key.with_certificates(given)).map_err(error_in(&key))?;
    identity.check(time).map_err(error_in(certificates.first().unwrap_or(&key)))?;
    let signer = identity.owner();
    let appearance = |line: &AppearanceRequest| {
        let drawn = request.draw(line.width, line.height, line.language.clone(), &signer.name);
        drawn.ok_or_else(|| Error::new(ErrorKind::Host, "the signature could not be drawn"))
    };
    let line = request.line();
    let options = SignOptions {
        identity: &identity,
        meaning,
        line: line.as_deref(),
        time,
        random_seed,
        appearance: &appearance,
        timestamp: None,
    };
    let signed = testprint_seal::sign(&pdf.bytes(), &options).map_err(error_in(pdf))?;

    let place = signed.placement.describe(meaning);
    let result = to_js(&json!({ "signer": signer, "placement": signed.placement, "place": place }))?;
    Reflect::set(&result, &"update".into(), &Uint8Array::from(&signed.update[..]))?;
    Ok(result.unchecked_into())
}

fn certificates_in(files: &[NamedBytes]) -> Result<Vec<Certificate>, JsValue> {
    let each = files.iter().map(|file| Certificate::read_all(&file.bytes()).map_err(error_in(file)));
    Ok(each.collect::<Result<Vec<_>, _>>()?.concat())
}

fn parse_meaning(text: &str) -> Result<Meaning, JsValue> {
    text.parse().map_err(invalid_option)
}
