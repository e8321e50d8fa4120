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

pub(crate) fn is_loopback(url: &reqwest::Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse::<std::net::IpAddr>().is_ok_and(|ip| ip.is_loopback())
}

/// Whether nobody on the way can read what is sent to it.
pub(crate) fn is_private(url: &reqwest::Url) -> bool {
    url.scheme() == "https" || (url.scheme() == "http" && is_loopback(url))
}
