//! The targets for signed PDFs, signatures and keys.

use std::{env, fs, sync::LazyLock};

use testprint_seal::{Certificate, Identity, Meaning, PrivateKey, SignOptions, Signed, Status, Time, sign, verify};

/// It has no font, so it also serves as a signature's appearance.
const UNSIGNED: &[u8] = include_bytes!("../../fixtures/signed-1/minimal-unsigned.pdf");
const SIGNED: &[u8] = include_bytes!("../../fixtures/signed-1/minimal.pdf");

static TRUSTED: LazyLock<Vec<Certificate>> =
    LazyLock::new(|| Certificate::read_all(include_bytes!("../../fixtures/signed-1/root.pem")).expect("a certificate"));

static IDENTITY: LazyLock<Identity> = LazyLock::new(|| {
    let file = fs::read(env::var("FUZZ_KEY").expect("FUZZ_KEY names a key with its certificate")).expect("a file");
    PrivateKey::read(&file, None).and_then(|key| key.with_certificates(Vec::new())).expect("a key")
});

/// A PDF that can be signed must not count as changed afterwards.
pub fn signed_pdf(data: &[u8]) -> Option<()> {
    _ = verify(data, &TRUSTED, &Meaning::ALL);
    if let Ok(signed) = sign_as_approved(data, None) {
        let found = verify(&[data, &signed.update].concat(), &[], &[]).expect("a signed PDF can be read");
        assert_eq!(found.changes, []);
    }
    Some(())
}

/// The input is the value of a PDF's last signature, and the answer of a timestamp server.
pub fn signature(data: &[u8]) -> Option<()> {
    let start = SIGNED.windows(10).rposition(|text| text == b"/Contents<")? + 10;
    let room = SIGNED[start..].iter().position(|byte| *byte == b'>')?;
    let digits: String = data.iter().map(|byte| format!("{byte:02x}")).collect();
    let pdf = [&SIGNED[..start], format!("{digits:0<room$}").as_bytes().get(..room)?, &SIGNED[start + room..]].concat();
    let found = verify(&pdf, &TRUSTED, &[]).expect("the PDF itself is whole");
    if found.status == Status::Valid {
        assert_eq!(found.signatures.last()?.signer.as_ref()?.name, "Quality manager");
    }
    assert!(sign_as_approved(UNSIGNED, Some(data)).is_err());
    Some(())
}

pub fn key(data: &[u8]) -> Option<()> {
    let certificates = Certificate::read_all(data).unwrap_or_default();
    if let Ok(identity) = PrivateKey::read(data, Some("password")).and_then(|key| key.with_certificates(certificates)) {
        _ = (identity.owner(), identity.check(time()));
    }
    Some(())
}

/// In 2100, when the key that run.sh makes is valid.
fn time() -> Time {
    Time::from_unix_seconds(4_102_444_800).expect("a time")
}

fn sign_as_approved(pdf: &[u8], timestamp: Option<&[u8]>) -> testprint_seal::Result<Signed> {
    let answer = timestamp.map(|answer| |_: &[u8]| Ok(answer.to_vec()));
    let options = SignOptions {
        identity: &IDENTITY,
        meaning: Meaning::Approved,
        line: None,
        time: time(),
        random_seed: [0; 32],
        appearance: &|_| Ok(UNSIGNED.into()),
        timestamp: answer.as_ref().map(|answer| answer as _),
    };
    sign(pdf, &options)
}
