//! The source's imports run one way: each layer uses only those before it, and within a folder no
//! files use each other. Tests may use anything.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};

/// The first is the lowest.
const LAYERS: &[&str] = &[
    "words",
    "threads",
    "grid",
    "technique",
    "model",
    "constraint",
    "puzzle",
    "canonical",
    "format",
    "solve",
    "check",
    "explain",
    "generate",
    "edit",
    "render",
    "cli",
    "web",
];

/// A module or an item, from the root of the crate.
type Name = Vec<String>;

/// What one file says.
#[derive(Default)]
struct Module {
    /// Every path in it, as written.
    paths: Vec<Name>,
    /// Its imports by their last word, and those that end in `*`.
    imports: BTreeMap<String, Name>,
    globs: Vec<Name>,
    children: Vec<String>,
    methods_called: BTreeSet<String>,
}

impl Module {
    fn is_of_this_crate(&self, path: &[String]) -> bool {
        ["crate", "super", "self"].contains(&path[0].as_str()) || self.children.contains(&path[0])
    }

    fn import(&mut self, mut path: Name, tree: &syn::UseTree) {
        match tree {
            syn::UseTree::Path(step) => {
                path.push(step.ident.to_string());
                self.import(path, &step.tree);
            }
            syn::UseTree::Name(syn::UseName { ident })
            | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
                path.push(ident.to_string());
                self.imports.insert(ident.to_string(), path.clone());
                self.paths.push(path);
            }
            syn::UseTree::Glob(_) => {
                self.globs.push(path.clone());
                self.paths.push(path);
            }
            syn::UseTree::Group(group) => {
                for tree in &group.items {
                    self.import(path.clone(), tree);
                }
            }
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.import(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let words = path.segments.iter().map(|word| word.ident.to_string());
        if path.segments.len() > 1 {
            self.paths.push(words.collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        let is_test = |attribute: &syn::Attribute| {
            (attribute.parse_args::<syn::Ident>()).is_ok_and(|condition| condition == "test")
        };
        if item.content.is_none() && !item.attrs.iter().any(is_test) {
            self.children.push(item.ident.to_string());
        }
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        self.methods_called.insert(call.method.to_string());
        visit::visit_expr_method_call(self, call);
    }
}

struct Source(BTreeMap<Name, Module>);

impl Source {
    fn new(read: &dyn Fn(&[String]) -> String) -> Self {
        let (mut modules, mut unread) = (BTreeMap::new(), vec![Name::new()]);
        while let Some(name) = unread.pop() {
            let mut module = Module::default();
            module.visit_file(&syn::parse_file(&read(&name)).unwrap());
            let child = |child: &String| [&name[..], std::slice::from_ref(child)].concat();
            unread.extend(module.children.iter().map(child));
            modules.insert(name, module);
        }
        Self(modules)
    }

    fn of_the_library() -> Self {
        Self::new(&|name| {
            let stem = Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("src")
                .join(name.join("/"));
            [
                stem.with_extension("rs"),
                stem.join("mod.rs"),
                stem.join("lib.rs"),
            ]
            .iter()
            .find_map(|file| std::fs::read_to_string(file).ok())
            .unwrap()
        })
    }

    /// The module that defines what `path` means in the module `from`, through any re-exports.
    fn home(&self, from: &[String], path: &[String]) -> Name {
        let (module, Some((first, rest))) = (&self.0[from], path.split_first()) else {
            return from.to_vec();
        };
        let onward = |prefix: &[String], rest: &[String]| self.home(from, &[prefix, rest].concat());
        match first.as_str() {
            "crate" => self.home(&[], rest),
            "super" => self.home(&from[..from.len() - 1], rest),
            "self" => self.home(from, rest),
            _ if module.children.contains(first) => self.home(&[from, &path[..1]].concat(), rest),
            _ => match module.imports.get(first) {
                Some(import) if import[0] != *first => onward(import, rest),
                _ => (module
                    .globs
                    .iter()
                    .filter(|glob| module.is_of_this_crate(glob)))
                .map(|glob| onward(glob, &[]))
                .find(|glob| glob != from && self.0[glob].imports.contains_key(first))
                .map_or(from.to_vec(), |glob| self.home(&glob, path)),
            },
        }
    }

    /// For each file or folder, those beside it that it uses.
    fn uses(&self) -> BTreeMap<Name, BTreeSet<Name>> {
        let mut uses: BTreeMap<Name, BTreeSet<Name>> = BTreeMap::new();
        for (name, module) in &self.0 {
            for path in &module.paths {
                let home = self.home(name, path);
                if let Some(fork) = name.iter().zip(&home).position(|(a, b)| a != b) {
                    let user = uses.entry(name[..=fork].to_vec()).or_default();
                    user.insert(home[..=fork].to_vec());
                }
            }
        }
        uses
    }

    fn faults(&self) -> Vec<String> {
        let (uses, mut faults) = (self.uses(), Vec::new());
        let rank = |name: &Name| LAYERS.iter().position(|&layer| layer == name[0]);
        for (user, used) in &uses {
            for other in used.iter().filter(|other| rank(other) > rank(user)) {
                faults.push(format!("{} uses the higher layer {}", user[0], other[0]));
            }
            let (mut reached, mut unvisited) = (BTreeSet::new(), Vec::from_iter(used));
            while let Some(other) = unvisited.pop() {
                if reached.insert(other) {
                    unvisited.extend(uses.get(other).into_iter().flatten());
                }
            }
            if reached.contains(user) {
                faults.push(format!("{} is on a cycle", user.join("::")));
            }
        }
        faults
    }
}

#[test]
fn imports_run_one_way() {
    let source = Source::of_the_library();
    let layers = BTreeSet::from_iter(source.0[&Name::new()].children.iter().map(String::as_str));
    assert_eq!(layers, LAYERS.iter().copied().collect());
    assert_eq!(source.faults(), [""; 0]);
}

#[test]
fn only_rules_ask_what_type_a_rule_is() {
    for (name, module) in &Source::of_the_library().0 {
        // A rule may look for others of its own type, and the page asks it of errors.
        let may_ask = (name.first()).is_some_and(|top| top == "constraint" || top == "web");
        let asks = module.methods_called.contains("downcast_ref")
            || (module.paths.iter().flatten()).any(|word| word == "downcast_ref" || word == "Any");
        assert!(may_ask || !asks, "{}", name.join("::"));
    }
}

#[test]
fn a_fault_is_seen_through_re_exports() {
    let source = Source::new(&|name| {
        let text = match name.join("::").as_str() {
            "" => "mod grid; mod solve; pub use solve::*;",
            "grid" => "fn f(_: crate::A) {}",
            "solve" => "mod a; mod b; pub use a::A; use b::B; #[cfg(test)] mod tests;",
            "solve::a" => "use super::B; pub struct A(B);",
            _ => "pub struct B(Box<super::a::A>);",
        };
        text.to_owned()
    });
    let faults = [
        "grid uses the higher layer solve",
        "solve::a is on a cycle",
        "solve::b is on a cycle",
    ];
    assert_eq!(source.faults(), faults);
}
