//! Completes the npm package, and assembles the page from it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};
use wasm_bindgen_cli_support::Bindgen;

use crate::{DIST, Outcome};

const PACKAGE: &str = "package";
const GLUE: &str = "engine.js";
const ENGINE: &str = "engine_bg.wasm";
const SMALL_ENGINE: &str = "engine_small.wasm";
const SERVICE_WORKER: &str = "service-worker.js";

pub fn build(wasm: &str) -> Outcome {
    let (package, dist) = (Path::new(PACKAGE), Path::new(DIST));
    bind(wasm)?;
    fs::rename(package.join(ENGINE), package.join(SMALL_ENGINE))?;

    // A file that is left from an older build would be cached for ever.
    if dist.exists() {
        fs::remove_dir_all(dist)?;
    }
    fs::create_dir(dist)?;
    for (from, to) in [
        ("kenken.js", "kenken.js"),
        (GLUE, GLUE),
        (SMALL_ENGINE, ENGINE),
    ] {
        fs::copy(package.join(from), dist.join(to))?;
    }
    for entry in fs::read_dir("page")? {
        let entry = entry?;
        fs::copy(entry.path(), dist.join(entry.file_name()))?;
    }
    write_service_worker(dist)
}

pub fn add_fast_engine(wasm: &str) -> Outcome {
    let glue = Path::new(PACKAGE).join(GLUE);
    let before = fs::read(&glue)?;
    bind(wasm)?;
    match fs::read(&glue)? == before {
        true => Ok(()),
        false => Err("the two engines need different glue, and the package has one".into()),
    }
}

fn bind(wasm: &str) -> Outcome {
    Bindgen::new()
        .input_path(wasm)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(PACKAGE)?;
    Ok(())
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
