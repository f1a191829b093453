//! Whose a derive is, as far as its spelling and its neighbours tell.

use syn::{Attribute, Meta, Path};

use crate::gather::Gather;
use crate::syntax::attrs::AttributeExt;
use crate::syntax::tokens::text;

/// What the structs take over from the enum, and what every id has.
const STANDARD: &[&str] =
    &["Debug", "Clone", "Copy", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash"];

/// Any other module with `serde` in its name is taken for a renamed serde.
const NOT_SERDE: &[&str] = &["microserde", "miniserde", "nanoserde", "serde_lite"];

/// One entry of a `derive` attribute.
#[derive(Clone)]
pub struct Derive {
    pub path: Path,
    pub attr: Attribute,
    /// Whether it is another crate's, though its name is that of a standard derive or serde's.
    is_namesake: bool,
}

impl Derive {
    pub fn new(path: Path, attr: &Attribute) -> Self {
        let mut modules = path.segments.iter().rev().skip(1).map(|it| text(&it.ident));
        let is_known = |module: String| {
            let is_serde = module.contains("serde") && !NOT_SERDE.contains(&module.as_str());
            module == "core" || module == "std" || is_serde
        };
        let is_namesake = path.segments.len() > 1 && !modules.any(is_known);
        Self { path, attr: attr.clone(), is_namesake }
    }

    pub fn name(&self) -> String {
        self.path.segments.last().map(|segment| text(&segment.ident)).unwrap_or_default()
    }

    /// Whether it is the standard library's or serde's `name`.
    pub fn is(&self, name: &str) -> bool {
        !self.is_namesake && self.name() == name
    }

    pub fn is_standard(&self) -> bool {
        STANDARD.iter().any(|name| self.is(name))
    }

    pub fn is_serde(&self) -> bool {
        self.is("Serialize") || self.is("Deserialize")
    }

    /// Whether it may read docs and attributes in ways that the macro does not know.
    pub fn is_foreign(&self) -> bool {
        !(self.is_standard() || self.is_serde() || self.is("Default"))
    }

    /// Whether an attribute macro added it, only to make its own attributes legal on fields.
    pub fn is_bookkeeping(&self) -> bool {
        self.name().starts_with("__")
    }

    /// Whether deriving both would give one impl twice.
    pub fn repeats(&self, other: &Self) -> bool {
        let root = |it: &Self| it.path.segments.first().map(|segment| segment.ident.clone());
        let is_one = match (self.is_namesake, other.is_namesake) {
            _ if self.is_serde() != other.is_serde() => false,
            (true, true) if !self.is_bare() && !other.is_bare() => root(self) == root(other),
            _ => true,
        };
        self.name() == other.name() && is_one
    }

    fn is_bare(&self) -> bool {
        self.path.segments.len() == 1
    }
}

/// The other attributes, and the derives.
pub fn split_derives(attrs: Vec<Attribute>) -> (Vec<Attribute>, Vec<Derive>) {
    let (mut others, mut derives) = (Vec::new(), Vec::new());
    for attr in attrs {
        let paths = if attr.is("derive") { attr.items() } else { Vec::new() };
        if paths.is_empty() {
            others.push(attr);
        } else {
            derives.extend(
                paths.iter().map(|it: &Meta| Derive::new(it.path().clone(), &attr)).to_vec(),
            );
        }
    }
    mark_namesakes_of_serde(&mut derives, others.iter().any(|attr| attr.is("serde")));
    (others, derives)
}

/// A bare `Serialize` is not serde's if that stands beside it, or if rkyv's `Archive` has no other.
fn mark_namesakes_of_serde(derives: &mut [Derive], has_serde_attributes: bool) {
    let writers = derives.iter().filter(|it| it.name().contains("Serialize"));
    let is_rkyv = derives.iter().any(|it| it.name() == "Archive")
        && writers.map(|it| it.is_bare() && it.is_serde()).eq([true])
        && !has_serde_attributes;
    let with_paths = derives.iter().filter(|it| it.is_serde() && !it.is_bare());
    let taken = with_paths.map(Derive::name).to_vec();
    let has_rkyv_reader =
        derives.iter().any(|it| it.name().contains("Deserialize") && !it.is_serde());
    for derive in derives.iter_mut().filter(|it| it.is_serde() && it.is_bare()) {
        let name = derive.name();
        derive.is_namesake =
            taken.contains(&name) || (is_rkyv && (name == "Serialize" || !has_rkyv_reader));
    }
}
