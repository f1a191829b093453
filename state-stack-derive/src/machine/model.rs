//! The enum as the user declared it, with `cfg` evaluated.

use std::fmt;

use proc_macro2::Ident;
use quote::{ToTokens, quote};
use syn::{
    Attribute, Expr, ExprPath, Fields, GenericParam, Generics, LitInt, Member, Path, Type,
    Visibility,
};

use crate::gather::Gather;
use crate::graph::Stacking;
pub use crate::machine::derive::Derive;
use crate::summary::{Calling, Summary, Variant};
use crate::syntax::attrs::AttributeExt;
use crate::syntax::flat::Flat;
use crate::syntax::generics;
use crate::syntax::tokens::{Names, default_runtime, text};

pub struct Machine {
    /// All but the derives.
    pub attrs: Vec<Attribute>,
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
}

impl Machine {
    /// The attributes of the variants, the enum and the fields.
    pub fn all_attrs(&self) -> Vec<&Attribute> {
        let mut all = self.attrs.iter().to_vec();
        for state in self.states.iter().filter(|state| !state.is_off) {
            all.extend(&state.attrs);
            all.append(&mut state.field_attrs());
        }
        all
    }

    pub fn has_deprecation(&self) -> bool {
        self.all_attrs().iter().any(|attr| attr.is("deprecated"))
    }

    /// The lifetimes and type parameters that no state holds, and no bound ties to another.
    pub fn unused_parameters(&self) -> Vec<&GenericParam> {
        let fields = self.states.iter().filter(|state| !state.is_off).flat_map(|it| &it.fields);
        let (types, bounds) = (fields.map(|field| &field.ty), &self.generics.where_clause);
        let own_bounds = self.generics.type_params().map(|param| &param.bounds);
        let (types, bounds) = (quote!(#(#types)*), quote!(#(#own_bounds)* #bounds));
        let (held, tied) = (Names::of(&types), Names::of(&bounds));
        // What a macro in a type names cannot be seen here.
        let has_macro = types.to_string().contains('!');
        let has_ties = bounds.to_string().contains(['=', '-']);
        let is_used =
            |name: String| has_macro || held.contains(&name) || (has_ties && tied.contains(&name));
        let params = self.generics.params.iter();
        params
            .filter(|it| !matches!(it, GenericParam::Const(_)) && !is_used(generics::name(it)))
            .to_vec()
    }

    pub fn runtime(&self) -> Path {
        self.options.runtime.clone().unwrap_or_else(default_runtime)
    }

    /// The states in `starts`, and those that follow from them through the links that `follows`.
    pub fn reached_from(
        &self,
        mut starts: Vec<usize>,
        follows: &dyn Fn(&Link, &State) -> bool,
    ) -> Vec<usize> {
        let (mut seen, mut reached) = (vec![false; self.states.len()], Vec::new());
        while let Some(index) = starts.pop() {
            if !std::mem::replace(&mut seen[index], true) {
                reached.push(index);
                for (link, target) in self.states[index].links() {
                    starts.extend(follows(link, &self.states[target]).then_some(target));
                }
            }
        }
        reached
    }

    /// These states, and whatever can take the place of one.
    pub fn with_replacements(&self, starts: Vec<usize>) -> Vec<usize> {
        self.reached_from(starts, &|link, _| link.kind == LinkKind::Replace)
    }

    /// The scripts that can run in the stack's `new` and `reset`.
    pub fn starting_scripts(&self) -> Vec<usize> {
        let starts =
            |&it: &usize| self.states[it].is_script() && self.states[it].options.initial.is_some();
        let initial = (0..self.states.len()).filter(starts).to_vec();
        self.reached_from(initial, &|link, target| {
            target.is_script() && link.kind != LinkKind::Within
        })
    }

    pub fn summary(&self) -> Summary {
        let (has_callers, starting) =
            (self.states.iter().any(State::is_caller), self.starting_scripts());
        let variant = |(index, state): (usize, &State)| Variant {
            name: state.name.clone(),
            is_boxed: state.is_boxed(),
            calling: has_callers.then(|| Calling {
                type_name: state.type_name.clone(),
                is_script: state.is_script(),
                runs_at_the_start: starting.contains(&index),
                calls: state.calls().into_iter().map(|(_, target)| target).to_vec(),
                result: state
                    .options
                    .returns
                    .as_ref()
                    .map_or_else(|| quote!(()), |it| it.value.to_token_stream()),
            }),
        };
        let is_required = |param: &&GenericParam| match param {
            GenericParam::Lifetime(_) => false,
            GenericParam::Type(it) => it.default.is_none(),
            GenericParam::Const(it) => it.default.is_none(),
        };
        Summary {
            name: self.name.clone(),
            has_errors: false,
            has_deprecation: self.has_deprecation(),
            is_async: self.options.asynchronous.is_some(),
            is_driven: self.options.driven.is_some(),
            lifetime_count: self.generics.lifetimes().count(),
            parameter_count: self.generics.params.iter().filter(is_required).to_vec().len(),
            context: self.options.context.clone(),
            error: self.options.error.clone(),
            variants: self.states.iter().enumerate().map(variant).to_vec(),
        }
    }

    /// What is left to generate: links to the states that are off lose their targets.
    pub fn without_off_states(mut self) -> Self {
        let mut numbers = 0..;
        let renumbered = self
            .states
            .iter()
            .map(|state| if state.is_off { None } else { numbers.next() })
            .to_vec();
        self.states.retain(|state| !state.is_off);
        for state in &mut self.states {
            for link in state.options.links_mut() {
                link.target = link.target.and_then(|target| renumbered[target]);
            }
        }
        self
    }
}

#[derive(Default)]
pub struct MachineOptions {
    pub context: Option<Type>,
    pub error: Option<Type>,
    pub output: Option<Type>,
    pub heap: Option<Ident>,
    pub driven: Option<Ident>,
    pub inner: Option<Ident>,
    pub asynchronous: Option<Ident>,
    pub observe: Option<ExprPath>,
    pub retire: Option<ExprPath>,
    pub runtime: Option<Path>,
    pub on_states: Attributes,
    pub on_id: Attributes,
    pub on_stack: Attributes,
    /// The impls that the user or another macro writes.
    pub without: Vec<Impl>,
}

/// An impl that `without(..)` can leave out.
#[derive(Clone, Copy, PartialEq)]
pub enum Impl {
    From,
    Serialize,
    Deserialize,
}

/// What the user asks for on a generated type.
#[derive(Default)]
pub struct Attributes {
    pub derives: Vec<Derive>,
    pub others: Vec<Attribute>,
}

pub struct State {
    /// All but the derives and `#[state]`.
    pub attrs: Vec<Attribute>,
    pub derives: Vec<Derive>,
    /// The unknown attributes after a derive, which go with it.
    pub helper_attrs: Vec<Attribute>,
    /// A state that `cfg` removes is still checked, so that the graph is sound with it too.
    pub is_off: bool,
    pub name: Ident,
    pub fields: Fields,
    pub discriminant: Option<Expr>,
    pub options: StateOptions,
    pub type_name: Ident,
    pub origin: Origin,
    /// The state's type, without any `Box`.
    pub ty: Flat,
    /// Whether another item has the same type, which is an error.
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

    pub fn field_attrs(&self) -> Vec<&Attribute> {
        let mut all = Vec::new();
        for field in &self.fields {
            all.extend(&field.attrs);
        }
        all
    }

    /// The links whose targets exist.
    pub fn links(&self) -> impl Iterator<Item = (&Link, usize)> {
        self.options.links.iter().filter_map(|link| Some((link, link.target?)))
    }

    pub fn link(&self, kind: LinkKind, target: usize) -> Option<&Link> {
        self.options.links.iter().find(|link| link.kind == kind && link.target == Some(target))
    }

    /// The links in its `call`.
    pub fn calls(&self) -> Vec<(&Link, usize)> {
        self.links().filter(|(link, _)| link.kind == LinkKind::Call).to_vec()
    }

    pub fn is_script(&self) -> bool {
        self.options.script.is_some()
    }

    /// Whether it needs a marked impl.
    pub fn is_caller(&self) -> bool {
        self.is_script() || self.links().any(|(link, _)| link.kind == LinkKind::Call)
    }

    /// The state that its guard asks, and the link to that.
    pub fn question(&self) -> Option<(&Link, usize)> {
        self.links().find(|(link, _)| link.kind == LinkKind::Guard)
    }

    /// How often it may be on the stack. An interrupt that floats has a limit even without `at_most`.
    pub fn limit(&self) -> Option<usize> {
        let floats = self.options.interrupt.is_some() && self.options.transient.is_none();
        self.options.at_most.as_ref().map(|it| it.count).or(floats.then_some(1))
    }

    /// The paths whose states all exist, each with those.
    pub fn paths(&self) -> impl Iterator<Item = (&StatePath, Vec<usize>)> {
        self.options.paths.iter().filter_map(|path| Some((path, targets_of(&path.steps)?)))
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
    pub over: Option<Link>,
    pub transient: Option<Ident>,
    /// The option itself. Its question is among the links.
    pub guard: Option<Ident>,
    /// The fields of the state's type that hold a `Nested`, each placed where it is declared.
    pub nested: Vec<Member>,
    pub shared: Option<Ident>,
    pub script: Option<Ident>,
    pub returns: Option<Valued<Type>>,
    pub cancel: Option<Valued<Expr>>,
    pub receives: Option<Valued<Type>>,
    pub at_most: Option<Limit>,
    pub type_name: Option<Ident>,
    /// Once names are resolved, these include the first step of each path.
    pub links: Vec<Link>,
    pub paths: Vec<StatePath>,
}

impl StateOptions {
    pub fn links_mut(&mut self) -> Vec<&mut Link> {
        let mut all = self.links.iter_mut().to_vec();
        for path in &mut self.paths {
            all.extend(&mut path.steps);
        }
        all.extend(&mut self.over);
        all
    }
}

/// `name = value`.
pub struct Valued<T> {
    pub token: Ident,
    pub value: T,
}

pub struct Limit {
    pub written: LitInt,
    pub count: usize,
}

/// One name in `push(..)`, `within(..)` or their like.
#[derive(Clone)]
pub struct Link {
    pub kind: LinkKind,
    pub written: Type,
    pub target: Option<usize>,
}

/// `A > B`, in `push(..)`, `replace(..)` or `reset(..)`.
pub struct StatePath {
    pub kind: LinkKind,
    /// Two or more.
    pub steps: Vec<Link>,
}

/// The state that each link names, if they all exist.
pub fn targets_of(links: &[Link]) -> Option<Vec<usize>> {
    let targets = links.iter().filter_map(|link| link.target).to_vec();
    (targets.len() == links.len()).then_some(targets)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum LinkKind {
    Push,
    Replace,
    Reset,
    PopTo,
    Within,
    Guard,
    Call,
}

impl LinkKind {
    pub const ALL: [Self; 7] = [
        Self::Push,
        Self::Replace,
        Self::Reset,
        Self::PopTo,
        Self::Within,
        Self::Guard,
        Self::Call,
    ];
    pub const OF_PATHS: [Self; 3] = [Self::Push, Self::Replace, Self::Reset];

    pub fn option(self) -> &'static str {
        ["push", "replace", "reset", "pop_to", "within", "guard", "call"][self as usize]
    }

    pub fn bound(self) -> Option<&'static str> {
        ["CanPush", "CanReplace", "CanReset", "CanPopTo", "Within"].get(self as usize).copied()
    }

    /// Its name in the graph's table.
    pub fn runtime_name(self) -> &'static str {
        ["Push", "Replace", "Reset", "PopTo", "Within", "Guard", "Call"][self as usize]
    }
}

/// What generation needs to know of the graph.
#[derive(Default)]
pub struct Facts {
    pub max_depth: Option<usize>,
    pub stackings: Vec<Stacking>,
    /// The states to which `cfg` has removed every way.
    pub cut_off: Vec<usize>,
}
