//! Standard output, or a file that is replaced only once it is complete.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::message::Fatal;
use super::options::Destination;

enum Stream {
    Stdout(io::Stdout),
    /// A device or a named pipe, which cannot be replaced.
    Special(File),
    Pending(NamedTempFile, PathBuf),
}

pub(super) struct Output {
    name: String,
    stream: Stream,
}

impl Output {
    pub(super) fn open(destination: &Destination) -> Result<Self, Fatal> {
        let Some(path) = destination
            .path
            .as_ref()
            .filter(|path| path.as_os_str() != "-")
        else {
            return Ok(Self {
                name: "standard output".to_owned(),
                stream: Stream::Stdout(io::stdout()),
            });
        };
        let name = path.display().to_string();
        match open_file(path) {
            Ok(stream) => Ok(Self { name, stream }),
            Err(cause) => Err(Fatal::cannot_write(name, &cause)),
        }
    }

    /// Writes a whole file at once.
    pub(super) fn save(destination: &Destination, bytes: &[u8]) -> Result<(), Fatal> {
        let mut output = Self::open(destination)?;
        output.write(bytes)?;
        output.finish()
    }

    pub(super) fn is_terminal(&self) -> bool {
        matches!(&self.stream, Stream::Stdout(stdout) if stdout.is_terminal())
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> Result<(), Fatal> {
        let stream: &mut dyn Write = match &mut self.stream {
            Stream::Stdout(stdout) => stdout,
            Stream::Special(file) => file,
            Stream::Pending(file, _) => file.as_file_mut(),
        };
        (stream.write_all(bytes).and_then(|()| stream.flush()))
            .map_err(|cause| Fatal::cannot_write(&self.name, &cause))
    }

    /// Puts the file in its place. Without this call an existing file stays as it was.
    pub(super) fn finish(self) -> Result<(), Fatal> {
        match self.stream {
            Stream::Pending(file, path) => (file.persist(path).map(drop))
                .map_err(|failure| Fatal::cannot_write(&self.name, &failure.error)),
            _ => Ok(()),
        }
    }
}

fn open_file(path: &Path) -> io::Result<Stream> {
    let existing = fs::metadata(path).ok();
    if existing.is_some() {
        // This also refuses a directory, or a file that the user may not change.
        let file = File::options().append(true).open(path)?;
        if !file.metadata()?.is_file() || path.starts_with("/dev") {
            return Ok(Stream::Special(file));
        }
    }
    // Replace the file that a link points to, and not the link.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    let folder = path.parent().unwrap_or(&path);
    let file = tempfile::Builder::new()
        .prefix(".kenken-")
        .make_in(folder, create)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    Ok(Stream::Pending(file, path))
}
