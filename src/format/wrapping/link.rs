//! A link with a puzzle in its path, its query or its fragment.

use super::{named, page_link};
use crate::format::error::{ParseError, quoted};
use crate::format::piece::{Claim, Piece, Reading};
use crate::format::sudoku::{line, puzzlink};
use crate::format::text_line::TextLine;
use crate::format::{Format, setters, tatham};

/// That of the Android build of Tatham's games. It alone needs no slash.
const TATHAM_SCHEME: &str = "sgtpuzzles:";

const SCHEMES: [&str; 5] = ["https://", "http://", "file://", TATHAM_SCHEME, "www."];

/// Data this long is no id.
const LONG_DATA: usize = 65;

/// The first link in `text`.
pub(in crate::format) fn find(text: &str) -> Option<&str> {
    if !text.contains('/') && !text.contains(TATHAM_SCHEME) {
        return None;
    }
    let is_gap = |character: char| " \t\"“”".contains(character);
    let start = (SCHEMES.iter().filter_map(|scheme| text.find(scheme)).min())
        .or_else(|| text.find(text.split(is_gap).find(|word| lacks_only_scheme(word))?))?;
    let word = text[start..].split(is_gap).next()?;
    let word = setters::fpuzzles::with_spaces(word, &text[start..]);
    let link = word
        .find(",http")
        .or(word.find(";http"))
        .map_or(word, |end| &word[..end]);
    let closer = match text[..start].chars().next_back() {
        Some('(') => ')',
        Some('<') => '>',
        Some('‘') => '’',
        Some(quote @ ('\'' | '`')) => quote,
        _ => return Some(link),
    };
    Some(link.rsplit_once(closer).map_or(link, |(link, _)| link))
}

/// `puzz.link/p?…`
fn lacks_only_scheme(word: &str) -> bool {
    let (host, rest) = word.split_once('/').unwrap_or_default();
    let is_name = |name: &str| name.len() > 1 && name.bytes().all(|byte| byte.is_ascii_lowercase());
    host.rsplit_once('.').is_some_and(|(_, last)| is_name(last))
        && (rest.contains(['?', '#'])
            || setters::fpuzzles::is_packed(rest)
            || setters::is_short_link(word))
}

/// The puzzle in a link. Only the caller can `claim` the text of a one-line format.
pub(in crate::format) fn read(link: &TextLine, claim: &dyn Fn(&TextLine) -> Claim) -> Reading {
    let (address, fragment) = link.text.split_once('#').unwrap_or((&link.text, ""));
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    let is_tracker = |name: &str| name.ends_with("clid") || name.starts_with("utm_");
    let parameters =
        || (decoded(query).chain(decoded(fragment))).filter(|(name, _)| !is_tracker(name));
    let unwrapped =
        |text: &str| Reading::of(Claim::Mine, Piece::Unwrapped(link.unwrapped_lines(text)));

    if let Some((game, id)) = tatham_game(link, path, fragment) {
        return match tatham::expect_game(link, game) {
            Ok(()) => {
                let id = decoded(id).next().unwrap_or_default().0;
                Reading::of(
                    Claim::Mine,
                    Piece::of(Format::Tatham, vec![link.unwrapped(&id)]),
                )
            }
            Err(error) => Reading::refused(error),
        };
    }
    if let Some(query) = query
        .split('&')
        .next()
        .filter(|query| puzzlink::is_query(query))
    {
        return Reading::of(Claim::Mine, Piece::of(Format::Link, vec![link.part(query)]));
    }
    match page_link::read(&Vec::from_iter(decoded(fragment))) {
        Some(Ok(text)) => return unwrapped(text),
        Some(Err(reason)) => return Reading::refused(link.error_at(fragment, reason)),
        None => {}
    }

    if let Some(reading) = setters::read_link(link, path, &Vec::from_iter(parameters())) {
        return reading;
    }

    let segments = path.split('/').skip(1).flat_map(decoded);
    let texts = segments
        .chain(parameters())
        .flat_map(|(name, value)| [name, value]);
    let is_data = |text: &String| {
        text.len() >= LONG_DATA && !text.contains(['-', ' '])
            || text.contains('\n')
            || match claim(&link.unwrapped(text)) {
                Claim::Broken => text.len() > 40,
                claim => claim == Claim::Mine,
            }
    };
    let data: Vec<String> = texts.filter(is_data).collect();
    if data.is_empty() && setters::is_short_link(&link.text) {
        return Reading::of(
            Claim::Broken,
            Piece::Error(link.error(
                "this short link only names a puzzle that a server holds, and nothing is fetched; give the long link, which has the puzzle in it",
            )),
        );
    }
    if data.is_empty() {
        return Reading::of(
            Claim::NotMine,
            Piece::Error(link.error(
                "there is no puzzle in this link; it may only name one that a server holds",
            )),
        );
    }
    match expect_readable(link, &data, claim) {
        Ok(()) => unwrapped(&data.join(" ")),
        Err(error) => Reading::refused(error),
    }
}

/// The names and values of a query. A `+` is a space only in text of several lines, since a
/// one-line format may have its own.
fn decoded(query: &str) -> impl Iterator<Item = (String, String)> {
    let has_lines = query.contains("%0A") || query.contains("%0a");
    let query = if has_lines {
        query.to_owned()
    } else {
        query.replace('+', "%2B")
    };
    // A page that routes by its fragment has a query there, or ends its path with the puzzle.
    let query = match query.starts_with(['/', '!']) {
        true => query.replace(['?', '/'], "&"),
        false => query,
    };
    Vec::from_iter(form_urlencoded::parse(query.as_bytes()).into_owned()).into_iter()
}

/// The game and the ID in `sgtpuzzles:keen:ID` or `keen.html#ID`.
fn tatham_game<'t>(
    link: &'t TextLine,
    path: &'t str,
    fragment: &'t str,
) -> Option<(&'t str, &'t str)> {
    if let Some(rest) = link.text.strip_prefix(TATHAM_SCHEME) {
        return rest.split_once(':');
    }
    let game = path.rsplit('/').next()?.strip_suffix(".html")?;
    let is_his = path.contains("sgtatham") || tatham::expect_game(link, game).is_ok();
    (is_his && fragment.starts_with(|first: char| first.is_ascii_digit()))
        .then_some((game, fragment))
}

/// Fails if the `data` of a link is in no known format, or is not all of its puzzle.
fn expect_readable(
    link: &TextLine,
    data: &[String],
    claim: &dyn Fn(&TextLine) -> Claim,
) -> Result<(), ParseError> {
    let is_known = |text: &&String| {
        let is_cells = text
            .bytes()
            .all(|cell| cell.is_ascii_digit() || cell == b'.');
        is_cells
            || text.contains(['\n', '[', '{', ':'])
            || claim(&link.unwrapped(text)) == Claim::Mine
    };
    if let Some(text) = data.iter().find(|text| !is_known(text)) {
        return Err(link
            .unwrapped(text)
            .error("this part of the link is in no known format"));
    }
    match (data, named::variant_in(&link.text)) {
        ([cells], Some(word)) if line::is_cells(cells) => Err(link.error_at(
            word,
            format!("{} suggests a variant, but only a Sudoku's cells can be read from the link; give those alone to solve them as a plain one", quoted(word)),
        )),
        _ => Ok(()),
    }
}
