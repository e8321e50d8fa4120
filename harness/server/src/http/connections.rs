//! Accepting connections, closing idle ones, and stopping without losing an upload.

use std::io;
use std::net::TcpListener;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpStream;
use tokio::sync::{OwnedRwLockReadGuard, RwLock, Semaphore, watch};
use tokio::time::{sleep, timeout};

use crate::host;

/// For the head of a request, whether it is a connection's first or its next.
pub(super) const IDLE_TIMEOUT: Duration = Duration::from_secs(30);
/// A connection is not asked to close sooner, since its request may be on the way.
const MIN_LIFE: Duration = Duration::from_secs(1);
/// How long a stop waits for requests other than uploads, which can all be made again.
const STOP_GRACE: Duration = Duration::from_secs(3);
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

/// The uploads that a stop must wait for.
#[derive(Default)]
pub(crate) struct Uploads {
    under_way: Arc<RwLock<()>>,
    is_stopping: AtomicBool,
}

impl Uploads {
    /// The server does not stop until this is dropped.
    pub(super) async fn begin(&self) -> OwnedRwLockReadGuard<()> {
        Arc::clone(&self.under_way).read_owned().await
    }

    pub(crate) fn is_stopping(&self) -> bool {
        self.is_stopping.load(SeqCst)
    }
}

struct Connections {
    router: Router,
    places: Arc<Semaphore>,
    /// While it is true, each connection closes as soon as it has no request under way.
    should_close: watch::Sender<bool>,
}

/// Returns when the process is asked to stop, and every upload has its answer.
pub(super) async fn serve(
    listener: TcpListener,
    router: Router,
    uploads: &Uploads,
) -> io::Result<()> {
    let (most, mut signals) = (host::most_connections(), StopSignals::new()?);
    let places = Arc::new(Semaphore::new(most as usize));
    let all = Connections { router, places, should_close: watch::Sender::new(false) };
    listener.set_nonblocking(true)?;
    tokio::select! {
        () = all.accept(tokio::net::TcpListener::from_std(listener)?) => {}
        () = signals.next() => {}
    }
    tracing::info!("stopping, once every upload has its receipt; ask again to stop at once");
    uploads.is_stopping.store(true, SeqCst);
    all.should_close.send_replace(true);
    let all_closed = || timeout(STOP_GRACE, all.places.acquire_many(most));
    let finish = async {
        drop(all_closed().await);
        let _no_uploads = uploads.under_way.write().await;
        // The last receipts still have to be sent.
        drop(all_closed().await);
    };
    tokio::select! {
        () = finish => {}
        () = signals.next() => {}
    }
    Ok(())
}

impl Connections {
    async fn accept(&self, listener: tokio::net::TcpListener) {
        loop {
            // With no place left, idle connections make room, so that no hand-in waits for their timeout.
            self.should_close.send_replace(self.places.available_permits() == 0);
            let Ok(place) = Arc::clone(&self.places).acquire_owned().await else { return };
            self.should_close.send_replace(false);
            let Ok((stream, _)) = listener.accept().await else {
                sleep(PAUSE_AFTER_ERROR).await;
                continue;
            };
            let talk = talk(stream, self.router.clone(), self.should_close.subscribe());
            tokio::spawn(async move {
                talk.await;
                drop(place);
            });
        }
    }
}

async fn talk(stream: TcpStream, router: Router, mut should_close: watch::Receiver<bool>) {
    let _ = stream.set_nodelay(true);
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(IDLE_TIMEOUT);
    let mut connection =
        pin!(builder.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router)));
    let asked_to_close = async {
        sleep(MIN_LIFE).await;
        let _ = should_close.wait_for(|should_close| *should_close).await;
    };
    tokio::select! {
        biased;
        _ = connection.as_mut() => return,
        () = asked_to_close => connection.as_mut().graceful_shutdown(),
    }
    let _ = connection.await;
}

/// After this, a file past the size limit is an error, and does not end the process.
pub(crate) fn survive_large_files() -> io::Result<()> {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        // The handler outlives the runtime.
        let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
        let _inside = runtime.enter();
        drop(signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?);
    }
    Ok(())
}

#[cfg(unix)]
struct StopSignals([tokio::signal::unix::Signal; 2]);

#[cfg(unix)]
impl StopSignals {
    fn new() -> io::Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};
        Ok(StopSignals([signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?]))
    }

    async fn next(&mut self) {
        let [interrupt, terminate] = &mut self.0;
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    }
}

#[cfg(windows)]
struct StopSignals(tokio::signal::windows::CtrlC);

#[cfg(windows)]
impl StopSignals {
    fn new() -> io::Result<Self> {
        tokio::signal::windows::ctrl_c().map(StopSignals)
    }

    async fn next(&mut self) {
        self.0.recv().await;
    }
}
