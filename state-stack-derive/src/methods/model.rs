//! The trait's methods, as the stack will offer them.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Generics, Lifetime, Type, Visibility};

use super::parse::Target;
use crate::summary::Summary;
use crate::syntax::attrs::{Attr, Cfg, allow_deprecated, allows};

pub struct Plan {
    pub machine: Summary,
    pub target: Target,
    pub name: Ident,
    pub attrs: Vec<Attr>,
    pub vis: Visibility,
    pub generics: Generics,
    pub methods: Vec<Method>,
}

impl Plan {
    /// The lint attributes for each generated impl.
    pub fn allows(&self) -> TokenStream {
        let mut attrs = self.methods.iter().flat_map(|method| &method.attrs).chain(&self.attrs);
        let has_deprecation =
            self.machine.has_deprecation || attrs.any(|attr| attr.is("deprecated"));
        let (own, deprecated) = (allows(&self.attrs), allow_deprecated(has_deprecation));
        quote!(#own #deprecated)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Transition,
    Bubble,
    Visible,
    All,
    /// Unmarked.
    Top,
    Hook(Hook),
    Skip,
}

impl Role {
    pub fn is_transition(self) -> bool {
        matches!(self, Self::Transition | Self::Bubble)
    }

    pub fn takes_context(self) -> bool {
        self.is_transition() || matches!(self, Self::Hook(_))
    }

    pub fn is_layered(self) -> bool {
        matches!(self, Self::Visible | Self::All)
    }

    /// What goes between `#[` and `]`.
    pub fn mark(self) -> &'static str {
        match self {
            Self::Transition => "transition",
            Self::Bubble => "transition(bubble)",
            Self::Visible => "visible",
            Self::All => "all",
            Self::Top => "",
            Self::Hook(hook) => ["enter", "exit", "pause", "resume"][hook as usize],
            Self::Skip => "skip",
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Hook {
    Enter,
    Exit,
    Pause,
    Resume,
}

pub struct Method {
    pub role: Role,
    pub attrs: Vec<Attr>,
    pub cfg: Cfg,
    pub name: Ident,
    pub generics: Generics,
    pub receiver: Receiver,
    pub params: Vec<Param>,
    /// Also for `-> impl Future`, in which case `output` is the future's.
    pub is_async: bool,
    /// `None` for `()`.
    pub output: Option<Type>,
    /// Whether `output` is a `Result`, for the roles that pass errors on.
    pub is_fallible: bool,
    /// A method with an error gets a body that cannot cause another.
    pub is_broken: bool,
}

impl Method {
    pub fn has(&self, source: Source) -> bool {
        self.params.iter().any(|param| param.source == source)
    }
}

pub struct Receiver {
    pub lifetime: Option<Lifetime>,
    pub is_mutable: bool,
}

pub struct Param {
    pub source: Source,
    pub cfg: Cfg,
    /// A plain name, whatever pattern the trait has.
    pub name: Ident,
    pub ty: Type,
    pub written: TokenStream,
}

/// Who supplies an argument.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Caller,
    Layer,
    Below,
}
