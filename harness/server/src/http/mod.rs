//! From a connection to a handler and back. Handlers are plain functions, which may block.

mod connections;
mod guard;
mod limits;
mod reply;
mod routes;

use std::collections::HashMap;
use std::net::TcpListener;
use std::sync::{Arc, Weak};
use std::time::Instant;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{FromRequestParts, Path, Query, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Uri, header};
use axum::response::Response;
use axum::routing::{MethodFilter, on};
pub(crate) use connections::{Uploads, survive_large_files};
pub use guard::Who;
pub(crate) use guard::{Cookie, cookie_in, header_text, mark_of, session_cookie, session_in};
use limits::Kind;
pub(crate) use limits::Limits;
pub(crate) use reply::Reply;
pub use routes::{Route, routes};
use serde::de::DeserializeOwned;
use tank_core::text::printable;

use crate::app::App;
use crate::clock::{self, Millis};
use crate::error::{Error, Result, invalid, refusal};
use crate::labs::OpenLab;
use crate::store::{Author, Member, TeamId};

/// Each request that waits for its turn at a lane has one.
const MAX_HANDLER_THREADS: usize = 4_096;

/// Those of a request's path, and of its query.
type Values = HashMap<String, String>;

/// A request whose caller may make it.
pub(crate) struct Call {
    pub app: Arc<App>,
    /// The one that the address names. For a route of the whole course, the latest that is open.
    pub lab: Arc<OpenLab>,
    /// With their team in that lab.
    pub caller: Option<Member>,
    pub headers: HeaderMap,
    values: Values,
    pub body: Bytes,
    /// When the request's body finished arriving.
    pub arrived: Millis,
    /// It lives for as long as the connection waits for the answer.
    waiting: Weak<()>,
}

impl Call {
    pub(crate) fn member(&self) -> Result<&Member> {
        self.caller.as_ref().ok_or_else(|| refusal!(UNAUTHORIZED, "you are not signed in"))
    }

    /// Whose turn at a lane this takes. One of the staff may have no team.
    pub(crate) fn turn(&self) -> Result<TeamId> {
        self.member().map(|own| if own.is_staff() { -1 - own.id } else { own.team })
    }

    pub(crate) fn author(&self) -> Result<Author> {
        Ok(self.member()?.as_author())
    }

    /// For a route that takes no keys.
    pub(crate) fn check_no_keys(&self) -> Result<()> {
        #[derive(serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Nothing {}
        self.json::<Nothing>().map(drop)
    }

    pub(crate) fn is_abandoned(&self) -> bool {
        self.waiting.strong_count() == 0
    }

    pub(crate) fn text(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(String::as_str)
    }

    pub(crate) fn number(&self, name: &str) -> Result<i64> {
        let number = self.text(name).and_then(|text| text.parse().ok());
        number.ok_or_else(|| refusal!(NOT_FOUND, "there is no such {name}; give its number"))
    }

    pub(crate) fn json<T: DeserializeOwned>(&self) -> Result<T> {
        let body = if self.body.is_empty() { b"{}" } else { &self.body[..] };
        serde_json::from_slice(body)
            .map_err(|error| invalid!("the body is not the JSON that this route takes: {error}"))
    }
}

/// `https://host`, without a path.
pub(crate) fn origin_of(url: &str) -> Result<String> {
    let uri = url.parse::<Uri>().ok().filter(|uri| uri.path() == "/" && uri.query().is_none());
    let origin = uri.and_then(|uri| {
        let scheme = uri.scheme_str().filter(|scheme| ["http", "https"].contains(scheme))?;
        Some(format!("{scheme}://{}", uri.authority()?).to_lowercase())
    });
    origin.ok_or_else(|| invalid!("{url:?} cannot be the public URL; give one without a path, such as https://lab.example.edu"))
}

pub(crate) fn serve(app: Arc<App>, listener: TcpListener) -> Result<()> {
    let mut router = Router::new();
    for route in routes() {
        let (app, method) = (Arc::clone(&app), MethodFilter::try_from(route.method.clone()));
        let method = method.expect("each route has a usual method");
        let handler = on(method, move |request| answer(app, route, request));
        router = route.paths().fold(router, |router, path| router.route(&path, handler.clone()));
    }
    let served = Arc::clone(&app);
    let not_found = move |request| answer(app, &routes::NOT_FOUND, request);
    let router = router.method_not_allowed_fallback(not_found.clone()).fallback(not_found);
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .max_blocking_threads(MAX_HANDLER_THREADS)
        .enable_all()
        .build()?;
    let ended = runtime.block_on(connections::serve(listener, router, &served.uploads));
    // A handler may still be waiting for a long match.
    runtime.shutdown_background();
    Ok(ended?)
}

async fn answer(app: Arc<App>, route: &'static Route, request: Request) -> Response {
    let (began, is_page) = (Instant::now(), !request.uri().path().starts_with("/api/"));
    // Only the route's pattern is logged, so that nothing which a caller wrote reaches the log.
    let Route { method, path, .. } = route;
    let reply = handle(Arc::clone(&app), route, request).await.unwrap_or_else(|error| {
        if error.status.is_server_error() {
            tracing::error!("{method} {path}: {}", printable(&error.message));
        }
        match (route.who, is_page) {
            (Who::Platform, _) => app.pages.framed_failure(&error),
            (_, true) => app.pages.failure(&error),
            (_, false) => Reply::from(&error),
        }
    });
    let response = reply.into_response(&app.pages.policy);
    tracing::debug!("{method} {path} {} in {:.0?}", response.status().as_u16(), began.elapsed());
    response
}

async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Error::panicked())?
}

async fn handle(app: Arc<App>, route: &'static Route, request: Request) -> Result<Reply> {
    let upload = if route.kind == Kind::Upload { Some(app.uploads.begin().await) } else { None };
    let (mut parts, body) = request.into_parts();
    let values = values_in(&mut parts).await;
    let (guarded, headers) = (Arc::clone(&app), parts.headers.clone());
    let named = values
        .as_ref()
        .ok()
        .filter(|_| route.is_of_lab)
        .and_then(|values| values.get("lab").cloned());
    let admitted =
        blocking(move || guard::admit(&guarded, route, &headers, named.as_deref())).await;
    let counted = admitted.and_then(|(lab, caller)| {
        Ok((app.limits.count(caller.as_ref(), route.kind)?, lab, caller))
    });
    let (_in_flight, lab, caller) = match counted {
        Ok(admitted) => admitted,
        Err(refusal) => {
            limits::drain(body).await;
            return Err(refusal);
        }
    };

    let (headers, most) = (parts.headers, route.kind.max_body_bytes());
    let kib = most >> 10;
    let too_large = || {
        refusal!(PAYLOAD_TOO_LARGE, "that is over {kib} KiB, the limit here; send a smaller file")
    };
    let declared = headers.get(header::CONTENT_LENGTH);
    let declared = declared.and_then(|bytes| bytes.to_str().ok()?.parse::<u64>().ok());
    if declared.is_some_and(|bytes| bytes > most as u64) {
        limits::drain(body).await;
        return Err(too_large());
    }
    let body =
        match tokio::time::timeout(route.kind.body_timeout(), axum::body::to_bytes(body, most))
            .await
        {
            Ok(Ok(body)) => body,
            Ok(Err(_)) if declared.is_none() => return Err(too_large()),
            _ => return Err(invalid!("the body did not arrive whole; send it again")),
        };
    let (values, arrived) = (values?, clock::now());
    let connection = Arc::new(());
    let waiting = Arc::downgrade(&connection);
    let call = Call { app: Arc::clone(&app), lab, caller, headers, values, body, arrived, waiting };
    blocking(move || {
        // The handler goes on even if its caller has gone.
        let _upload = upload;
        (route.handler)(&call)
    })
    .await
}

async fn values_in(parts: &mut Parts) -> Result<Values> {
    let Query(mut values) =
        Query::<Values>::try_from_uri(&parts.uri).map_err(|error| invalid!("{error}"))?;
    // Only the path can name a lab.
    values.remove("lab");
    if let Ok(Path(in_path)) = Path::<Values>::from_request_parts(parts, &()).await {
        values.extend(in_path);
    }
    Ok(values)
}
