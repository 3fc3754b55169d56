//! Shaping, wrapping and fonts.

use super::*;

const BODY: Style = Style::UsersBody;

/// The text of each cluster, from left to right.
fn visual(text: &str) -> String {
    let line = Typesetter::new(&[]).line(text, BODY);
    line.clusters.iter().map(|it| it.text.as_str()).collect()
}

fn lines(sheet: &Sheet) -> Vec<(&str, f32)> {
    let texts = sheet.items.iter().filter_map(|(_, item)| match item {
        Item::Text(text, lettering) => Some((text.as_str(), lettering.size)),
        Item::Picture(..) => None,
    });
    texts.collect()
}

#[test]
fn right_to_left_text_is_reversed_but_its_numbers_are_not() {
    assert_eq!(visual("אבג 12 דה"), "הד 12 גבא");
    assert_eq!(visual("ab אבג cd"), "ab גבא cd");
    // The second and third letters are one glyph.
    assert_eq!(visual("سلام"), "مالس");
}

#[test]
fn arabic_letters_join() {
    let typesetter = Typesetter::new(&[]);
    let line = typesetter.line("ببب", BODY);
    let glyphs = Vec::from_iter(line.clusters.iter().map(|it| Some(it.glyphs[0].id)));
    let final_medial_initial = ['\u{fe90}', '\u{fe92}', '\u{fe91}'];
    assert_eq!(
        glyphs,
        final_medial_initial.map(|it| typesetter.faces[0].glyph(it))
    );
}

#[test]
fn each_line_keeps_the_direction_of_its_paragraph() {
    let lines = Typesetter::new(&[]).wrap("אבגדה abc!", Lettering::new(BODY, 10.0), 35.0);
    assert_eq!(visual(&lines[1]).replace('\u{200f}', ""), "!abc");
}

#[test]
fn a_long_text_wraps_then_shrinks_and_is_cut_last() {
    let typesetter = Typesetter::new(&[]);
    let fit = |text: &str| typesetter.fit(text, Lettering::new(BODY, 20.0), 8.0, (100.0, 60.0));
    assert_eq!(lines(&fit("")), []);
    assert_eq!(
        lines(&fit("Puzzle Book")),
        [("Puzzle", 20.0), ("Book", 20.0)]
    );
    assert!(matches!(
        lines(&fit("Incomprehensible"))[..],
        [("Incomprehensible", ..20.0)]
    ));
    for text in ["many words ".repeat(100), "W".repeat(1_000_000)] {
        let sheet = fit(&text);
        let lines = lines(&sheet);
        assert!(sheet.height <= 60.0 && lines[lines.len() - 1].0.ends_with('…'));
        let fits = |&(line, size)| typesetter.width(line, Lettering::new(BODY, size)) <= 100.0;
        assert!(lines.iter().all(fits));
    }
}

#[test]
fn a_users_font_sets_the_users_words_where_it_can() {
    let font = Font::new(dejavu::serif::regular()).unwrap();
    let typesetter = Typesetter::new(&[font]);
    let faces = |style| {
        let line = typesetter.line("aא", style);
        Vec::from_iter(
            line.clusters
                .iter()
                .map(|it| typesetter.faces[it.face].name()),
        )
    };
    assert_eq!(faces(Style::UsersBody), ["DejaVuSerif", "DejaVuSans"]);
    assert_eq!(faces(Style::Body), ["DejaVuSans", "DejaVuSans"]);
}

#[test]
fn a_missing_character_is_named_and_stays_text() {
    let puzzle = crate::Puzzle::new(2).unwrap();
    let pdf = crate::Drawing::new(&puzzle).caption("数独").to_pdf();
    assert_eq!(pdf.missing_characters(), ['数', '独']);
    let text = String::from_utf8_lossy(pdf.bytes());
    assert!(text.contains("> <6570>") && text.contains("> <72EC>"));
}

#[test]
fn a_bad_font_is_refused() {
    let sound = dejavu::sans::extra_light();
    assert_eq!(Font::new(*b"").err(), Some(FontError::NotAFont));
    assert_eq!(Font::new(*b"wOF2....").err(), Some(FontError::NotAFont));
    for length in [4, 300, sound.len() / 2] {
        assert!(Font::new(&sound[..length]).is_err(), "{length}");
    }
    let mut no_outlines = sound.to_vec();
    let table = sound.windows(4).position(|tag| tag == b"glyf").unwrap();
    no_outlines[table + 3] = b'g';
    assert_eq!(Font::new(no_outlines).err(), Some(FontError::NoOutlines));
}
