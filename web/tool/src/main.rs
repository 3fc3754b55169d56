//! `tool build WASM` puts the small engine in `package/`, and assembles the page from that in `dist/`.
//! `tool package WASM` adds the fast engine to the package. `tool serve PORT` serves the page on loopback.

mod build;

use std::error::Error;

use axum::Router;
use axum::http::header::{CACHE_CONTROL, HeaderValue};
use tokio::net::TcpListener;
use tower_http::services::ServeDir;
use tower_http::set_header::SetResponseHeader;

type Outcome = Result<(), Box<dyn Error + Send + Sync>>;

const DIST: &str = "dist";

fn main() -> Outcome {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [action, wasm] if action == "build" => build::build(wasm),
        [action, wasm] if action == "package" => build::add_fast_engine(wasm),
        [action, port] if action == "serve" => serve(port.parse()?),
        _ => Err("usage: tool build WASM | tool package WASM | tool serve PORT".into()),
    }
}

#[tokio::main(flavor = "current_thread")]
async fn serve(port: u16) -> Outcome {
    let listener = TcpListener::bind(("127.0.0.1", port)).await?;
    println!("Serving the page at http://{}/", listener.local_addr()?);
    // After a rebuild, a cached script would meet an engine that it does not match.
    let uncached = HeaderValue::from_static("no-store");
    let files = SetResponseHeader::overriding(ServeDir::new(DIST), CACHE_CONTROL, uncached);
    axum::serve(listener, Router::new().fallback_service(files)).await?;
    Ok(())
}
