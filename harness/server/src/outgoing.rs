//! How the harness calls another server.

use std::time::Duration;

use reqwest::blocking::{Client, ClientBuilder};

/// It trusts the system's certificates. It follows no redirect, which would take a token elsewhere.
pub fn http_client(timeout: Duration) -> ClientBuilder {
    #[expect(
        deprecated,
        reason = "ring has no post-quantum keys, but builds with a C compiler alone"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let name = concat!("tank-harness/", env!("CARGO_PKG_VERSION"));
    Client::builder().redirect(reqwest::redirect::Policy::none()).timeout(timeout).user_agent(name)
}
