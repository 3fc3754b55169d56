//! What is written, and the endings of file names that agree with it.

use std::path::Path;

use crate::cli::message::Fatal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::cli) enum Content {
    Text,
    Json,
    Svg,
    Pdf,
}

/// The endings that promise something, and the contents that keep the promise.
const ENDINGS: &[(&str, &[Content])] = &[
    ("txt text dat md log", &[Content::Text, Content::Json]),
    ("csv tsv", &[Content::Text]),
    ("json jsonl ndjson", &[Content::Json]),
    ("svg xml htm html", &[Content::Svg]),
    ("pdf", &[Content::Pdf]),
    ("png jpg jpeg gif webp bmp tif tiff eps ps svgz", &[]),
    ("doc docx odt xls xlsx ods epub zip gz bz2 xz zst", &[]),
];

impl Content {
    pub(in crate::cli) fn text(is_json: bool) -> Self {
        if is_json { Self::Json } else { Self::Text }
    }

    /// The ending of a name, in lower case.
    pub(in crate::cli) fn ending(path: &Path) -> Option<String> {
        Some(path.extension()?.to_string_lossy().to_lowercase())
    }

    pub(super) fn check_ending(self, path: &Path) -> Result<(), Fatal> {
        let ending = Self::ending(path).unwrap_or_default();
        let promise = (ENDINGS.iter()).find(|(endings, _)| endings.split(' ').any(|e| e == ending));
        if promise.is_none_or(|(_, contents)| contents.contains(&self)) {
            return Ok(());
        }
        let (what, usual) = match self {
            Self::Text => ("plain text", "txt"),
            Self::Json => ("JSON", "json"),
            Self::Svg => ("SVG", "svg"),
            Self::Pdf => ("PDF", "pdf"),
        };
        Err(Fatal::usage(format_args!(
            "{} would hold {what}, which is no .{ending} file; end the name in .{usual}",
            path.display()
        )))
    }
}
