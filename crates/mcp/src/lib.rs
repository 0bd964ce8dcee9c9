//! An MCP server on standard input and output, through which an assistant reads a library.
//!
//! It changes nothing, and reads no file outside the library and the folders that it is given.

mod answers;
mod desk;
mod reading;
mod requests;
mod tools;

use std::io;

use rmcp::ServiceExt;

pub use desk::Desk;

/// Serves one client until it closes the input.
pub fn serve(desk: Desk) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    runtime.block_on(async {
        match tools::Tools::new(desk).serve(rmcp::transport::stdio()).await {
            Ok(service) => service.waiting().await.map(drop).map_err(io::Error::other),
            Err(rmcp::service::ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(io::Error::other(error)),
        }
    })
}
