//! Every entry of the registry, in the docs.

use std::path::Path;

use super::Drawing;
use crate::constraint::{Entry, Formats, REGISTRY, samples};

const DOCS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs");

/// An entry that is another way to type a rule has the same picture.
fn picture_of(entry: &Entry) -> Option<String> {
    let name = entry.keyword.replace('+', "-rising");
    let name = name
        .strip_suffix('-')
        .map_or(name.clone(), |start| format!("{start}-falling"));
    (entry.formats != Formats::Dat).then(|| format!("rules/{name}.svg"))
}

fn row_of(entry: &Entry) -> String {
    let fields: Vec<String> = (entry.fields.iter().map(|(name, _)| format!("`{name}`"))).collect();
    let json = match entry.formats {
        Formats::Dat => String::new(),
        _ if fields.is_empty() => format!("`{}` ", entry.keyword),
        _ => format!("`{}`: {} ", entry.keyword, fields.join(", ")),
    };
    let image = |path| {
        format!(
            "<img src=\"{path}\" alt=\"{}\" width=\"150\"> ",
            entry.keyword
        )
    };
    let picture = picture_of(entry).map(image).unwrap_or_default();
    let meaning = entry.meaning.replace('|', "\\|");
    let example = entry.example.replace('|', "\\|");
    format!("| `{example}` | {meaning}. | {json}| {picture}|")
}

#[test]
fn the_docs_have_a_row_for_each_entry() {
    let docs = include_str!("../../docs/rules.md").lines();
    let rows: Vec<&str> = docs
        .skip_while(|line| !line.starts_with("| Line | Meaning"))
        .skip(2)
        .take_while(|line| line.starts_with('|'))
        .collect();
    let mut missing: Vec<String> = REGISTRY.iter().map(|entry| row_of(entry)).collect();
    missing.retain(|row| !rows.contains(&row.as_str()));
    assert!(
        missing.is_empty(),
        "docs/rules.md needs the rows\n{}",
        missing.join("\n")
    );
    assert_eq!(
        rows.len(),
        REGISTRY.len(),
        "docs/rules.md has a row too many"
    );
}

#[test]
fn the_docs_have_the_picture_of_each_example() {
    for (entry, name) in REGISTRY
        .iter()
        .filter_map(|entry| Some((entry, picture_of(entry)?)))
    {
        let svg = Drawing::new(&samples::example(entry))
            .title(entry.example)
            .to_svg();
        let path = Path::new(DOCS).join(&name);
        if std::env::var_os("KENKEN_REDRAW").is_some() {
            std::fs::write(&path, &svg).unwrap();
        }
        let is_current =
            std::fs::read_to_string(path).is_ok_and(|stored| stored.lines().eq(svg.lines()));
        assert!(
            is_current,
            "docs/{name} is out of date: run this test with KENKEN_REDRAW=1"
        );
    }
}
