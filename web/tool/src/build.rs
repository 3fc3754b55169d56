//! Completes the npm package, and assembles the page from it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};
use wasm_bindgen_cli_support::Bindgen;

use crate::{DIST, Outcome};

const PACKAGE: &str = "package";
/// The files of the package that a browser loads.
const FOR_BROWSERS: [&str; 3] = ["kenken.js", "engine.js", "engine_bg.wasm"];
const SERVICE_WORKER: &str = "service-worker.js";

pub fn build(wasm: &str) -> Outcome {
    let dist = Path::new(DIST);
    // A file that is left from an older build would be cached for ever.
    if dist.exists() {
        fs::remove_dir_all(dist)?;
    }
    Bindgen::new()
        .input_path(wasm)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(PACKAGE)?;
    fs::create_dir(dist)?;
    for name in FOR_BROWSERS {
        fs::copy(Path::new(PACKAGE).join(name), dist.join(name))?;
    }
    for entry in fs::read_dir("page")? {
        let entry = entry?;
        fs::copy(entry.path(), dist.join(entry.file_name()))?;
    }
    write_service_worker(dist)
}

/// It lists each file with its hash. So it changes when any file does, which starts an update,
/// and it can refuse a site that is only half uploaded.
fn write_service_worker(dist: &Path) -> Outcome {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(dist)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if !name.ends_with(".d.ts") {
            files.insert(name.clone(), integrity(&fs::read(dist.join(name))?));
        }
    }
    let source = fs::read_to_string(Path::new("offline").join(SERVICE_WORKER))?;
    let version = integrity(format!("{files:?}{source}").as_bytes());
    let header = format!("const VERSION = {version:?};\nconst FILES = {files:#?};\n\n");
    Ok(fs::write(dist.join(SERVICE_WORKER), header + &source)?)
}

fn integrity(bytes: &[u8]) -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(bytes)))
}
