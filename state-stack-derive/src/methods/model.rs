//! The trait, and what the stack makes of it.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::{
    Attribute, Generics, ItemTrait, Lifetime, Path, PathArguments, Signature, Type, TypeParamBound,
    Visibility,
};

use crate::gather::Gather;
use crate::summary::{Summary, Variant};
use crate::syntax::attrs::{AttributeExt, allow_deprecated, allows};
use crate::syntax::flat::Flat;
use crate::syntax::tokens::{relocated, text};
use crate::syntax::types::peel;

/// The trait as written, with `cfg` evaluated.
pub struct Trait {
    /// Everything but the items.
    pub header: ItemTrait,
    pub items: Vec<Item>,
    /// Whether `cfg` removed a transition method or a hook.
    pub has_transitions_off: bool,
}

pub enum Item {
    Method(Box<Function>),
    Other(TokenStream),
}

#[derive(Clone)]
pub struct Function {
    pub attrs: Vec<Attribute>,
    pub vis: Visibility,
    pub sig: Signature,
    /// A block, or `;`.
    pub body: TokenTree,
}

impl Trait {
    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        self.items.iter().filter_map(|item| match item {
            Item::Method(function) => Some(&**function),
            Item::Other(_) => None,
        })
    }
}

/// The machine that a trait is for.
pub struct Target {
    /// As in `screens::Screen<'t>`.
    pub path: Path,
    pub runtime: Path,
}

impl Target {
    /// The path without generic arguments, as a pattern or a macro call needs it.
    pub fn bare_path(&self) -> Path {
        without_arguments(&self.path)
    }

    /// The stack's path: the machine's, ending in the stack of the enum really named `name`.
    pub fn stack_path(&self, name: &Ident) -> Path {
        let mut path = self.path.clone();
        if let Some(last) = path.segments.last_mut() {
            last.ident = relocated(&format_ident!("{}Stack", name), last.ident.span());
        }
        path
    }
}

pub fn without_arguments(path: &Path) -> Path {
    let mut path = path.clone();
    path.segments.iter_mut().for_each(|segment| segment.arguments = PathArguments::None);
    path
}

/// The trait's methods, as the stack will offer them.
pub struct Plan {
    pub machine: Summary,
    pub target: Target,
    pub name: Ident,
    pub attrs: Vec<Attribute>,
    pub vis: Visibility,
    pub generics: Generics,
    /// Whether this is the machine's one trait with transitions and hooks.
    pub runs_the_machine: bool,
    pub methods: Vec<Method>,
    /// Those with an error, in themselves or in the machine.
    pub rejected: Vec<Method>,
}

impl Plan {
    /// The states that implement the trait, which scripts do not.
    pub fn implementors(&self) -> Vec<&Variant> {
        self.machine.variants.iter().filter(|variant| !variant.is_script()).to_vec()
    }

    pub fn has_scripts(&self) -> bool {
        self.machine.variants.iter().any(Variant::is_script)
    }

    /// Whether the enum's method gives an `Option`, since a script has no value to give.
    pub fn may_give_nothing(&self, method: &Method) -> bool {
        self.has_scripts() && method.role == Role::Top && method.value().is_some()
    }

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
    pub passes_interrupts: bool,
    pub attrs: Vec<Attribute>,
    pub name: Ident,
    pub generics: Generics,
    pub receiver: Receiver,
    pub params: Vec<Param>,
    /// Whether the stack's method is `async`. Then `output` is that of the future.
    pub is_async: bool,
    pub has_abi: bool,
    /// For an unmarked `-> impl Future`, what it promises not to borrow. `output` is the future's.
    pub future_bounds: Option<Vec<TypeParamBound>>,
    /// `None` for `()`.
    pub output: Option<Type>,
    /// Whether `output` is a `Result`, for the roles that pass errors on.
    pub is_fallible: bool,
}

impl Method {
    pub fn has(&self, source: Source) -> bool {
        self.params.iter().any(|param| param.source == source)
    }

    /// A parameter's name may be bound again in the body, so its `allow`s cover the whole function.
    pub fn allows(&self) -> TokenStream {
        let (own, of_params) = (allows(&self.attrs), self.params.iter().map(|it| &it.allows));
        quote!(#own #(#of_params)*)
    }

    /// The output, unless it is `!`, which no `Option` may hold.
    pub fn value(&self) -> Option<&Type> {
        self.output.as_ref().filter(|ty| !matches!(peel(ty), Type::Never(_)))
    }

    /// Whether the enum gets this method too.
    pub fn is_on_enum(&self) -> bool {
        !self.role.takes_context()
            && !self.has(Source::Below)
            && !matches!(text(&self.name).as_str(), "id" | "name")
    }

    pub fn borrows_mutably(&self) -> bool {
        self.receiver.is_mutable || self.role.is_transition()
    }
}

pub struct Receiver {
    pub lifetime: Option<Lifetime>,
    pub is_mutable: bool,
}

pub struct Param {
    pub source: Source,
    /// A plain name, whatever pattern the trait has.
    pub name: Ident,
    pub ty: Type,
    pub written: TokenStream,
    pub allows: Flat,
}

/// Who supplies an argument.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Caller,
    Layer,
    Below,
}
