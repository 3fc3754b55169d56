//! Gathers pages, fonts and bookmarks into a PDF file. It holds no date, so that the same pages
//! always give the same bytes.

use std::collections::BTreeSet;

use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, TextStr};

use super::file::PdfFile;
use super::paint::{Painter, font_name};
use super::shaping::Typesetter;
use super::sheet::Sheet;
use super::subset::{Subset, compressed};
use crate::render::scene::Point;

/// A line of a viewer's outline, and the lines under it.
#[derive(Clone, Debug)]
pub(crate) struct Bookmark {
    pub(crate) title: String,
    /// From 1.
    pub(crate) page: usize,
    pub(crate) children: Vec<Bookmark>,
}

impl Bookmark {
    pub(crate) fn new(title: impl Into<String>, page: usize) -> Self {
        Self {
            title: title.into(),
            page,
            children: Vec::new(),
        }
    }
}

pub(crate) struct Document<'a> {
    pdf: Pdf,
    next: Ref,
    tree: Ref,
    resources: Ref,
    outline: Option<Ref>,
    pages: Vec<Ref>,
    typesetter: &'a Typesetter,
    subsets: Vec<Subset<'a>>,
}

impl<'a> Document<'a> {
    pub(crate) fn new(typesetter: &'a Typesetter) -> Self {
        let mut next = Ref::new(1);
        Self {
            pdf: Pdf::new(),
            tree: next.bump(),
            resources: next.bump(),
            next,
            outline: None,
            pages: Vec::new(),
            typesetter,
            subsets: typesetter.faces.iter().map(Subset::new).collect(),
        }
    }

    pub(crate) fn add_page(&mut self, (width, height): Point, sheet: &Sheet) {
        let content = Painter::new(self.typesetter, &mut self.subsets).paint(sheet, height);
        let (page, stream) = (self.next.bump(), self.next.bump());
        self.pdf
            .stream(stream, &compressed(&content))
            .filter(Filter::FlateDecode);
        (self.pdf.page(page).parent(self.tree))
            .media_box(Rect::new(0.0, 0.0, width, height))
            .contents(stream)
            .pair(Name(b"Resources"), self.resources);
        self.pages.push(page);
    }

    /// States the title and the author, where they are not empty.
    pub(crate) fn describe(&mut self, title: &str, author: &str) {
        let mut info = self.pdf.document_info(self.next.bump());
        info.producer(TextStr("kenken"));
        if !title.is_empty() {
            info.title(TextStr(title));
        }
        if !author.is_empty() {
            info.author(TextStr(author));
        }
    }

    /// Their pages must have been added.
    pub(crate) fn add_bookmarks(&mut self, bookmarks: &[Bookmark]) {
        let root = self.next.bump();
        if let Some((first, last)) = self.write_bookmarks(bookmarks, root) {
            (self.pdf.outline(root).first(first).last(last)).count(bookmarks.len() as i32);
            self.outline = Some(root);
        }
    }

    /// Returns the first and the last. Each is folded shut.
    fn write_bookmarks(&mut self, bookmarks: &[Bookmark], parent: Ref) -> Option<(Ref, Ref)> {
        let ids = Vec::from_iter(bookmarks.iter().map(|_| self.next.bump()));
        for (index, bookmark) in bookmarks.iter().enumerate() {
            let children = self.write_bookmarks(&bookmark.children, ids[index]);
            let mut item = self.pdf.outline_item(ids[index]);
            item.title(TextStr(&bookmark.title)).parent(parent);
            if let Some(&before) = ids[..index].last() {
                item.prev(before);
            }
            if let Some(&after) = ids.get(index + 1) {
                item.next(after);
            }
            if let Some((first, last)) = children {
                (item.first(first).last(last)).count(-(bookmark.children.len() as i32));
            }
            item.dest().page(self.pages[bookmark.page - 1]).fit();
        }
        ids.first().copied().zip(ids.last().copied())
    }

    pub(crate) fn finish(mut self) -> PdfFile {
        let mut fonts = Vec::new();
        for (face, subset) in self.subsets.iter().enumerate() {
            if subset.is_used() {
                let id = self.next.bump();
                subset.embed(&mut self.pdf, id, &mut self.next);
                fonts.push((font_name(face), id));
            }
        }
        let named = fonts.iter().map(|(name, id)| (Name(name.as_bytes()), *id));
        let mut resources = self.pdf.indirect(self.resources).dict();
        resources.insert(Name(b"Font")).dict().pairs(named);
        resources.finish();

        (self.pdf.pages(self.tree))
            .kids(self.pages.iter().copied())
            .count(self.pages.len() as i32);
        let mut catalog = self.pdf.catalog(self.next.bump());
        catalog.pages(self.tree);
        if let Some(outline) = self.outline {
            catalog.outlines(outline);
        }
        catalog.finish();
        let missing = BTreeSet::from_iter(self.subsets.iter().flat_map(Subset::missing));
        PdfFile {
            bytes: self.pdf.finish(),
            missing: missing.into_iter().collect(),
            warnings: Vec::new(),
        }
    }
}
