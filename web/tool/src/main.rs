//! `tool build WASM` assembles the page in `dist/`. `tool serve PORT` serves that on loopback.

use std::error::Error;
use std::fs::{self, File};
use std::path::Path;

use tiny_http::{Header, Response, Server};
use wasm_bindgen_cli_support::Bindgen;

type Outcome = Result<(), Box<dyn Error + Send + Sync>>;

const DIST: &str = "dist";

fn main() -> Outcome {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [action, wasm] if action == "build" => build(wasm),
        [action, port] if action == "serve" => serve(port.parse()?),
        _ => Err("usage: tool build WASM | tool serve PORT".into()),
    }
}

fn build(wasm: &str) -> Outcome {
    Bindgen::new()
        .input_path(wasm)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .generate(DIST)?;
    for entry in fs::read_dir("page")? {
        let entry = entry?;
        fs::copy(entry.path(), Path::new(DIST).join(entry.file_name()))?;
    }
    Ok(())
}

fn serve(port: u16) -> Outcome {
    let server = Server::http(("127.0.0.1", port))?;
    println!("Serving the page at http://{}/", server.server_addr());
    for request in server.incoming_requests() {
        let name = request
            .url()
            .split('?')
            .next()
            .unwrap_or("")
            .trim_start_matches('/');
        let name = if name.is_empty() { "index.html" } else { name };
        // Only a name that the folder lists is served, so no path can lead out of it.
        let found = fs::read_dir(DIST)?
            .flatten()
            .find(|entry| entry.file_name() == name);
        let header =
            Header::from_bytes("Content-Type", content_type(name)).map_err(|()| "bad header")?;
        // A browser that hangs up is no reason to stop.
        let _ = match found {
            Some(entry) => {
                request.respond(Response::from_file(File::open(entry.path())?).with_header(header))
            }
            None => request.respond(Response::empty(404)),
        };
    }
    Ok(())
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}
