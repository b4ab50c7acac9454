//! The settings that all outgoing HTTP requests share.

use std::{sync::Arc, time::Duration};

use ureq::{
    Agent,
    tls::{RootCerts, TlsConfig},
};

/// It follows no redirect, and leaves an error status to the caller. `timeout` is for a whole request.
pub fn agent(timeout: Duration) -> Agent {
    #[expect(deprecated, reason = "it lacks post-quantum key exchange, and the other provider takes minutes to build")]
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .http_status_as_error(false)
        .max_redirects(0)
        .user_agent(concat!("testprint/", env!("CARGO_PKG_VERSION")))
        .timeout_connect(Some(Duration::from_secs(20)))
        .timeout_global(Some(timeout));
    config.build().into()
}
