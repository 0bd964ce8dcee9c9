//! Accepting connections, and closing those that stall.

use std::collections::VecDeque;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::{AbortHandle, JoinSet};

/// How long requests in hand may take to finish once the server is told to stop.
const GRACE: Duration = Duration::from_secs(30);
/// Past this many connections that have asked nothing, the oldest are closed without waiting for
/// their time to run out. Some systems give a process only 256 files.
const MOST_SILENT: usize = 128;
/// Any client that means to ask has done so by now.
const SHORTEST_WAIT: Duration = Duration::from_secs(1);
const PAUSE_WITHOUT_FILES: Duration = Duration::from_millis(50);

struct Newcomer {
    task: AbortHandle,
    since: Instant,
    has_asked: Arc<AtomicBool>,
}

/// Serves until `stop` completes, then finishes the requests in hand.
pub(crate) async fn serve(
    listener: TcpListener,
    router: Router,
    header_timeout: Duration,
    stop: impl Future<Output = ()>,
) {
    let (close, closed) = watch::channel(());
    let (mut tasks, mut silent, mut stop) = (JoinSet::new(), VecDeque::new(), pin!(stop));
    loop {
        let accepted = tokio::select! {
            biased;
            () = &mut stop => break,
            Some(_) = tasks.join_next() => continue,
            accepted = listener.accept() => accepted,
        };
        if let Ok((stream, _)) = accepted {
            let has_asked = Arc::new(AtomicBool::new(false));
            let (router, flag) = (router.clone(), Arc::clone(&has_asked));
            let task = tasks.spawn(converse(stream, router, header_timeout, flag, closed.clone()));
            silent.push_back(Newcomer { task, since: Instant::now(), has_asked });
        } else {
            tokio::time::sleep(PAUSE_WITHOUT_FILES).await;
        }
        close_oldest(&mut silent);
    }
    drop((listener, close));
    let _ = tokio::time::timeout(GRACE, async { while tasks.join_next().await.is_some() {} }).await;
}

fn close_oldest(silent: &mut VecDeque<Newcomer>) {
    silent.retain(|it| !it.has_asked.load(Ordering::Relaxed) && !it.task.is_finished());
    while silent.len() > MOST_SILENT
        && let Some(oldest) = silent.pop_front_if(|it| it.since.elapsed() > SHORTEST_WAIT)
    {
        oldest.task.abort();
    }
}

async fn converse(
    stream: TcpStream,
    router: Router,
    header_timeout: Duration,
    has_asked: Arc<AtomicBool>,
    mut closed: watch::Receiver<()>,
) {
    // Without this, the tail of a reply waits for the client's delayed acknowledgement.
    drop(stream.set_nodelay(true));
    let router = TowerToHyperService::new(router);
    let service = service_fn(|request| {
        has_asked.store(true, Ordering::Relaxed);
        router.call(request)
    });
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(header_timeout);
    let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service));
    tokio::select! {
        _ = &mut connection => {}
        _ = closed.changed() => if has_asked.load(Ordering::Relaxed) {
            connection.as_mut().graceful_shutdown();
            let _ = connection.await;
        }
    }
}
