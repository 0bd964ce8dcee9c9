//! Starting and stopping.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::{Router, middleware};
use tokio::net::TcpListener;
use tokio::runtime::Runtime;

use crate::app::App;
use crate::guard::{self, Guard};
use crate::workers::Workers;
use crate::{Store, api, assets, connections, upload};

const CLERKS: usize = 4;

/// Where a server listens, and how much it takes on.
#[derive(Debug, Clone)]
pub struct Settings {
    /// The address. Port 0 takes any free port.
    pub address: SocketAddr,
    /// The bearer token that API calls must carry. Required unless the address is loopback.
    pub token: Option<String>,
    /// Further names that a `Host` header may give.
    pub allowed_hosts: Vec<String>,
    /// Threads that analyse; 0 for one a core.
    pub jobs: usize,
    /// The most analyses running or waiting.
    pub queue: usize,
    /// The largest request body, in bytes.
    pub max_body: usize,
    /// How long a connection may take to send the headers of a request.
    pub header_timeout: Duration,
    /// How uploads are read.
    pub reading: peshkar_read::Options,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            address: (Ipv4Addr::LOCALHOST, 7150).into(),
            token: None,
            allowed_hosts: Vec::new(),
            jobs: 0,
            queue: 256,
            max_body: 128 << 20,
            header_timeout: Duration::from_secs(10),
            reading: peshkar_read::Options::default(),
        }
    }
}

/// Why a server did not start.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    /// The address is not loopback, and there is no token.
    #[error("other machines can reach {0}, so it needs a token: set PESHKAR_TOKEN or --token")]
    NeedsToken(IpAddr),
    /// The address is taken, or is not this machine's.
    #[error("cannot listen on {0}: {1}; choose another with --port or --host")]
    Listen(SocketAddr, io::Error),
    /// The system refused a thread or a signal handler.
    #[error("cannot start the server: {0}")]
    System(#[from] io::Error),
}

/// A server that is listening, and answers once it is run.
pub struct Server {
    runtime: Runtime,
    listener: TcpListener,
    router: Router,
    header_timeout: Duration,
}

impl Server {
    /// Takes the address.
    pub fn bind(store: Store, settings: Settings) -> Result<Self, StartError> {
        let Settings {
            address,
            token,
            allowed_hosts,
            jobs,
            queue,
            max_body,
            header_timeout,
            reading,
        } = settings;
        let token = token.filter(|token| !token.trim().is_empty());
        let local = address.ip().is_loopback();
        if !local && token.is_none() {
            return Err(StartError::NeedsToken(address.ip()));
        }
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = runtime.block_on(TcpListener::bind(address));
        let listener = listener.map_err(|error| StartError::Listen(address, error))?;
        let app = App {
            reading,
            store,
            uploads: upload::Limits::new(max_body),
            analysts: Workers::new(jobs, queue)?,
            clerks: Workers::new(CLERKS, queue)?,
        };
        let guard = Arc::new(Guard { local, token, allowed_hosts });
        let router = api::router()
            .merge(assets::router())
            .layer(middleware::from_fn_with_state(guard, guard::check))
            .with_state(Arc::new(app));
        Ok(Self { runtime, listener, router, header_timeout })
    }

    /// The address taken.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Serves until Ctrl-C or SIGTERM, then finishes the requests in hand.
    pub fn run(self) -> io::Result<()> {
        self.run_until(stop_signal())
    }

    /// Serves until `stop` completes, then finishes the requests in hand.
    pub fn run_until(self, stop: impl Future<Output = ()>) -> io::Result<()> {
        let Self { runtime, listener, router, header_timeout } = self;
        runtime.block_on(connections::serve(listener, router, header_timeout, stop));
        Ok(())
    }
}

async fn stop_signal() {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        if let Ok(mut terminate) = signal(SignalKind::terminate()) {
            return tokio::select! {
                _ = terminate.recv() => {},
                _ = tokio::signal::ctrl_c() => {},
            };
        }
    }
    let _ = tokio::signal::ctrl_c().await;
}
