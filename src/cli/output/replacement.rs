//! The new content of a file, kept apart until it is complete.
//!
//! The draft has no name, so however the program ends it leaves nothing behind. It is then copied
//! into the file, which so keeps its links, owner and permissions, and may be in a read-only folder.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

pub(super) struct Replacement {
    path: PathBuf,
    old: Option<File>,
    draft: File,
}

impl Replacement {
    /// `old` is the file at `path`, if there is one, open for writing.
    pub(super) fn new(path: PathBuf, old: Option<File>) -> io::Result<Self> {
        let draft = match tempfile::tempfile_in(path.parent().unwrap_or(&path)) {
            Err(_) if old.is_some() => tempfile::tempfile(),
            // For a new file, this shows at once whether the folder can take it.
            draft => draft,
        }?;
        Ok(Self { path, old, draft })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn old(&self) -> Option<&File> {
        self.old.as_ref()
    }

    pub(super) fn draft(&mut self) -> &mut File {
        &mut self.draft
    }

    /// Moves to a new name such as `set.part1.csv` if the old file has content, and says so.
    pub(super) fn spare_the_old(&mut self) -> bool {
        let is_empty = |old: &File| old.metadata().is_ok_and(|data| data.len() == 0);
        if self.old.as_ref().is_none_or(is_empty) {
            return false;
        }
        let ending = self.path.extension().unwrap_or("txt".as_ref()).display();
        let mut names = (1..).map(|part| self.path.with_extension(format!("part{part}.{ending}")));
        self.path = (names.find(|name| !name.exists())).expect("the numbers do not end");
        self.old = None;
        true
    }

    pub(super) fn finish(self) -> io::Result<()> {
        match &self.old {
            Some(old) => overwrite(old, &self.draft),
            None => overwrite(&File::create(&self.path)?, &self.draft)
                .inspect_err(|_| drop(fs::remove_file(&self.path))),
        }
    }
}

fn overwrite(mut file: &File, mut draft: &File) -> io::Result<()> {
    let (old_length, new_length) = (file.metadata()?.len(), draft.metadata()?.len());
    let mut copy = |start: u64, end: u64| {
        draft.seek(SeekFrom::Start(start))?;
        file.seek(SeekFrom::Start(start))?;
        io::copy(&mut draft.take(end - start), &mut file)
    };
    // The part that needs new space goes first, so that a full disk leaves the old content whole.
    let shared = old_length.min(new_length);
    if let Err(cause) = copy(shared, new_length) {
        file.set_len(old_length)?;
        return Err(cause);
    }
    copy(0, shared)?;
    file.set_len(new_length)
}
