//! The one way in which a command writes: to standard output or a file, and never over an input.

mod content;
mod replacement;
mod signals;

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

pub(super) use content::Content;
use replacement::Replacement;
use same_file::Handle;
pub(super) use signals::on_interrupt;

use super::message::Fatal;

enum Stream {
    Stdout(io::Stdout),
    /// A device, a pipe or an open descriptor, which cannot be replaced.
    Direct(File),
    Replacement(Replacement),
}

pub(super) struct Output {
    name: String,
    stream: Stream,
}

impl Output {
    /// Without a `path`, or for `-`, it is standard output. Among the `inputs`, `-` is standard input.
    pub(super) fn open(
        path: Option<&Path>,
        content: Content,
        inputs: &[PathBuf],
    ) -> Result<Self, Fatal> {
        let path = path.filter(|path| path.as_os_str() != "-");
        let name = path.map_or("standard output".into(), |path| path.display().to_string());
        let stream = path.map_or(Ok(Stream::Stdout(io::stdout())), open_file);
        let stream = stream.map_err(|cause| Fatal::cannot_write(&name, &cause))?;
        let output = Self { name, stream };
        if (output.file()).is_some_and(|file| inputs.iter().any(|input| is_read_from(input, &file)))
        {
            return Err(Fatal::usage(format_args!(
                "{} is both the input and the output",
                output.name
            )));
        }
        if let (Some(path), Stream::Replacement(_)) = (path, &output.stream) {
            content.check_ending(path)?;
        }
        Ok(output)
    }

    /// The regular file that it changes, if that exists.
    fn file(&self) -> Option<Handle> {
        let handle = match &self.stream {
            Stream::Stdout(_) => Handle::stdout(),
            Stream::Direct(file) => file.try_clone().and_then(Handle::from_file),
            Stream::Replacement(new) => new.old()?.try_clone().and_then(Handle::from_file),
        };
        handle
            .ok()
            .filter(|handle| (handle.as_file().metadata()).is_ok_and(|metadata| metadata.is_file()))
    }

    /// Refuses two outputs of which one would be lost.
    pub(super) fn must_differ_from(&self, other: &Self) -> Result<(), Fatal> {
        let is_one_file = self.file().is_some_and(|file| Some(file) == other.file());
        let clashes = match (&self.stream, &other.stream) {
            (Stream::Replacement(a), Stream::Replacement(b)) => is_one_file || a.path() == b.path(),
            (Stream::Replacement(_), _) | (_, Stream::Replacement(_)) => is_one_file,
            _ => false,
        };
        match clashes {
            true => Err(Fatal::usage(format_args!(
                "{} and {} are the same file",
                self.name, other.name
            ))),
            false => Ok(()),
        }
    }

    pub(super) fn is_terminal(&self) -> bool {
        matches!(&self.stream, Stream::Stdout(stdout) if stdout.is_terminal())
    }

    pub(super) fn would_replace_a_file(&self) -> bool {
        matches!(&self.stream, Stream::Replacement(new) if new.old().is_some())
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> Result<(), Fatal> {
        let stream: &mut dyn Write = match &mut self.stream {
            Stream::Stdout(stdout) => stdout,
            Stream::Direct(file) => file,
            Stream::Replacement(new) => new.draft(),
        };
        (stream.write_all(bytes).and_then(|()| stream.flush()))
            .map_err(|cause| Fatal::cannot_write(&self.name, &cause))
    }

    /// Without this call a file stays as it was.
    pub(super) fn finish(self) -> Result<(), Fatal> {
        match self.stream {
            Stream::Replacement(new) => signals::uninterrupted(|| new.finish())
                .map_err(|cause| Fatal::cannot_write(&self.name, &cause)),
            _ => Ok(()),
        }
    }

    /// Keeps content that is not complete, beside an old file and not over it. Returns where.
    pub(super) fn finish_partial(mut self) -> Result<String, Fatal> {
        if let Stream::Replacement(new) = &mut self.stream
            && new.spare_the_old()
        {
            self.name = new.path().display().to_string();
        }
        let name = self.name.clone();
        self.finish().map(|()| name)
    }

    /// Writes the whole content at once.
    pub(super) fn save(mut self, bytes: &[u8]) -> Result<(), Fatal> {
        self.write(bytes)?;
        self.finish()
    }
}

fn open_file(path: &Path) -> io::Result<Stream> {
    let links = follow_links(path)?;
    // The shell has opened such a file already, and has emptied it if that was wanted.
    let is_descriptor = fs::canonicalize("/dev/fd")
        .is_ok_and(|descriptors| links.iter().any(|link| link.parent() == Some(&descriptors)));
    // This also refuses a folder, or a file that the user may not change.
    let old = match File::options().write(true).append(is_descriptor).open(path) {
        Ok(file) if is_descriptor || !file.metadata()?.is_file() => {
            return Ok(Stream::Direct(file));
        }
        Ok(file) => Some(file),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
        Err(cause) => return Err(cause),
    };
    Replacement::new(links[links.len() - 1].clone(), old).map(Stream::Replacement)
}

/// The path, and each that its links lead to, with their folders in full. The last need not exist.
fn follow_links(path: &Path) -> io::Result<Vec<PathBuf>> {
    /// The system gives up here too, and then says why.
    const MAX_LINKS: usize = 40;

    let (mut links, mut next) = (Vec::new(), Ok(std::path::absolute(path)?));
    while let Ok(path) = next
        && links.len() <= MAX_LINKS
    {
        let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), is_folder) else {
            return Err(io::ErrorKind::IsADirectory.into());
        };
        let folder = fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
        links.push(folder.join(name));
        next = fs::read_link(&path).map(|target| folder.join(target));
    }
    Ok(links)
}

fn is_read_from(input: &Path, file: &Handle) -> bool {
    let handle = if input.as_os_str() == "-" {
        Handle::stdin()
    } else if input.is_file() {
        Handle::from_path(input)
    } else {
        // Opening a named pipe would disturb its writer.
        return false;
    };
    handle.is_ok_and(|handle| handle == *file)
}
