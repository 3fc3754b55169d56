//! The links of our own page: `#v=2&check=SUM&puzzle=TEXT`, and version 1 with no `check`.

use xxhash_rust::xxh3::xxh3_64;

use crate::format::dat;
use crate::format::error::{WriteError, quoted};
use crate::puzzle::Puzzle;

impl Puzzle {
    /// A link that opens the puzzle in the browser page at `address`. [`Reader`](crate::Reader)
    /// reads it too, and refuses one that was cut short or changed on its way.
    ///
    /// ```
    /// use kenken::Puzzle;
    ///
    /// let link = "2\nAA\n..\nA + 3".parse::<Puzzle>()?.page_link("https://example.org/")?;
    /// assert!(link.parse::<Puzzle>().is_ok());
    /// assert!(link[..link.len() - 4].parse::<Puzzle>().is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn page_link(&self, address: &str) -> Result<String, WriteError> {
        let text = dat::write::write(self)?;
        // The sum comes first, so that no cut can take it away and leave a puzzle.
        let fragment = form_urlencoded::Serializer::new(String::new())
            .extend_pairs([("v", "2"), ("check", &checksum(&text)), ("puzzle", &text)])
            .finish();
        // Chat programs take these for emphasis.
        let fragment = fragment.replace('*', "%2A").replace('_', "%5F");
        Ok(format!("{address}#{fragment}"))
    }
}

/// The puzzle's text or why there is none, if these are the `fields` of our page's link.
pub(super) fn read(fields: &[(String, String)]) -> Option<Result<&str, String>> {
    let field = |wanted: &str| Some(&*fields.iter().find(|(name, _)| name == wanted)?.1);
    let text = field("puzzle")?;
    Some(match field("v")? {
        "1" => Ok(text),
        "2" => {
            // What follows the last line is the punctuation of a sentence around the link.
            let lines = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
            match field("check") == Some(&checksum(lines)) {
                true => Ok(lines),
                false => Err("this link was cut short or changed; ask for it again".to_owned()),
            }
        }
        version => Err(format!(
            "this link has version {}, and only versions 1 and 2 are known",
            quoted(version)
        )),
    })
}

fn checksum(text: &str) -> String {
    format!("{:08x}", xxh3_64(text.as_bytes()) as u32)
}
