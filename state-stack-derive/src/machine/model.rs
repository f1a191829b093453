//! The enum as the user declared it.

use std::fmt;

use proc_macro2::{Ident, TokenStream};
use syn::{Expr, Fields, Generics, Path, Type, Visibility};

use crate::graph::Stacking;
use crate::syntax::attrs::{Attr, Cfg, flatten};
use crate::syntax::tokens::{Names, text};

pub struct Machine {
    /// All but the derives.
    pub attrs: Vec<Attr>,
    pub derives: Vec<Derive>,
    pub vis: Visibility,
    pub enum_token: syn::token::Enum,
    pub name: Ident,
    pub generics: Generics,
    pub brace: syn::token::Brace,
    pub options: MachineOptions,
    pub states: Vec<State>,
    /// Every name in the input, which generated names must avoid.
    pub names: Names,
    /// False if an option was unreadable, so that the graph may lack edges that the user meant.
    pub is_complete: bool,
    /// States that a misspelt name was probably meant to reach.
    pub guessed_targets: Vec<usize>,
}

impl Machine {
    /// The attributes of the variants, the enum and the fields.
    pub fn all_attrs(&self) -> impl Iterator<Item = Attr> {
        let fields = self.states.iter().flat_map(|state| &state.fields);
        let outer = self.states.iter().flat_map(|state| &state.attrs).chain(&self.attrs);
        outer.cloned().chain(fields.flat_map(|field| flatten(&field.attrs)))
    }
}

#[derive(Default)]
pub struct MachineOptions {
    pub context: Option<Type>,
    pub error: Option<Type>,
    pub heap: Option<Ident>,
    pub observe: Option<syn::ExprPath>,
    pub runtime: Option<Path>,
}

pub struct State {
    /// All but the derives and `#[state]`.
    pub attrs: Vec<Attr>,
    pub derives: Vec<Derive>,
    /// The unknown attributes after a derive, which go with it.
    pub helper_attrs: Vec<Attr>,
    pub cfg: Cfg,
    pub name: Ident,
    pub fields: Fields,
    pub discriminant: Option<Expr>,
    pub options: StateOptions,
    pub type_name: Ident,
    pub origin: Origin,
    /// The state's type, without any `Box`.
    pub ty: TokenStream,
    /// Whether an earlier state has the same type, which is an error.
    pub repeats_type: bool,
}

pub enum Origin {
    /// The macro writes a struct with these generics.
    Generated(Generics),
    /// The variant's one field is the state, or a `Box` of it.
    Own { is_boxed: bool },
}

impl State {
    pub fn is_boxed(&self) -> bool {
        matches!(self.origin, Origin::Own { is_boxed: true })
    }

    /// The positions and conditions of the unnamed fields that have a `#[cfg]`.
    pub fn optional_tuple_fields(&self) -> impl Iterator<Item = (usize, Cfg)> {
        let unnamed = self.fields.iter().filter(|field| field.ident.is_none());
        let conditions = unnamed.map(|field| Cfg::of(&flatten(&field.attrs))).enumerate();
        conditions.filter(|(_, cfg)| !cfg.is_always())
    }

    /// The links whose targets exist.
    pub fn links(&self) -> impl Iterator<Item = (&Link, usize)> {
        self.options.links.iter().filter_map(|link| Some((link, link.target?)))
    }

    pub fn link(&self, kind: LinkKind, target: usize) -> Option<&Link> {
        self.options.links.iter().find(|link| link.kind == kind && link.target == Some(target))
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text(&self.name))
    }
}

/// Flags keep their token, for errors to point at.
#[derive(Default)]
pub struct StateOptions {
    pub initial: Option<Ident>,
    pub overlay: Option<Ident>,
    pub interrupt: Option<Ident>,
    pub shared: Option<Ident>,
    pub returns: Option<(Ident, Type)>,
    pub cancel: Option<(Ident, Expr)>,
    pub type_name: Option<Ident>,
    pub links: Vec<Link>,
}

/// One name in `push(..)`, `within(..)` or their like.
pub struct Link {
    pub kind: LinkKind,
    pub written: Type,
    pub target: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum LinkKind {
    Push,
    Replace,
    Reset,
    PopTo,
    Within,
}

impl LinkKind {
    pub const ALL: [Self; 5] = [Self::Push, Self::Replace, Self::Reset, Self::PopTo, Self::Within];

    pub fn option(self) -> &'static str {
        ["push", "replace", "reset", "pop_to", "within"][self as usize]
    }

    /// Its name in the runtime, both as a trait and in the graph's table.
    pub fn runtime_name(self) -> &'static str {
        ["Push", "Replace", "Reset", "PopTo", "Within"][self as usize]
    }
}

/// One entry of a `derive` attribute.
#[derive(Clone)]
pub struct Derive {
    pub attr: Attr,
    pub path: Path,
}

impl Derive {
    pub fn name(&self) -> String {
        self.path.segments.last().map(|segment| text(&segment.ident)).unwrap_or_default()
    }

    /// Whether it is the standard library's or serde's `name`, not a namesake like `rkyv::Serialize`.
    pub fn is(&self, name: &str) -> bool {
        let mut modules = self.path.segments.iter().rev().skip(1).map(|it| it.ident.to_string());
        let is_known =
            |module: String| module == "core" || module == "std" || module.contains("serde");
        self.name() == name && (self.path.segments.len() == 1 || modules.any(is_known))
    }
}

/// What the checks found out about the graph.
pub struct Facts {
    /// False after any error. Generation then allows every edge, so that no other error follows.
    pub is_valid: bool,
    pub max_depth: Option<usize>,
    pub stackings: Vec<Stacking>,
}
