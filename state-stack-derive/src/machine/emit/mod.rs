//! Model to tokens: the user's types, then the API, then the plumbing. Nothing here can fail.

mod api;
mod derives;
mod docs;
mod plumbing;
mod results;
mod serde;
mod serde_fields;
mod types;
mod variants;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::model::{Facts, Machine, State};
use crate::syntax::attrs::{allow_deprecated, allows};
use crate::syntax::generics::Split;
use crate::syntax::tokens::{generated, mention, text, with_generated_spans};
use crate::syntax::types::{as_referent, mut_reference};

pub fn machine(machine: &Machine, facts: &Facts) -> TokenStream {
    let emitter = Emitter::new(machine, facts);
    let types = emitter.types();
    let api = emitter.api();
    let summary = emitter.summary_macro();
    let (plumbing, results, serde) = (emitter.plumbing(), emitter.results(), emitter.serde());
    let Emitter { runtime, allows, .. } = &emitter;
    quote! {
        #types
        #api
        #summary
        #allows
        const _: () = {
            use #runtime::__private as __rt;
            #plumbing
            #results
            #serde
        };
    }
}

/// The model, and the pieces of syntax that many generated items repeat.
struct Emitter<'a> {
    machine: &'a Machine,
    facts: &'a Facts,
    generics: Split,
    runtime: TokenStream,
    vis: TokenStream,
    /// `Screen`, and `Screen<'t>`.
    name: Ident,
    ty: TokenStream,
    /// `<'t>`, and the `where` clause, for an `impl`.
    params: TokenStream,
    bounds: TokenStream,
    id: Ident,
    stack: Ident,
    on_return: Ident,
    result: Ident,
    /// The context as a generic argument, and behind `&mut`. Without one, both use `()`.
    context: TokenStream,
    context_reference: TokenStream,
    /// For the lints that reach generated code, through the user's types in it.
    allows: TokenStream,
    has_deprecation: bool,
}

impl<'a> Emitter<'a> {
    fn new(machine: &'a Machine, facts: &'a Facts) -> Self {
        let generics = Split::new(&machine.generics);
        let (name, arguments) = (mention(&machine.name), generics.arguments_and(&[]));
        let derived_name = |suffix| generated(&format_ident!("{}{suffix}", machine.name));
        let unit = syn::parse_quote!(());
        let context = machine.options.context.as_ref().unwrap_or(&unit);
        let runtime = machine.options.runtime.as_ref();
        let users_allows = allows(&machine.attrs);
        let has_deprecation = machine.all_attrs().any(|attr| attr.is("deprecated"));
        let deprecated = allow_deprecated(has_deprecation);
        Self {
            runtime: runtime.map_or_else(|| quote!(::state_stack), ToTokens::to_token_stream),
            vis: with_generated_spans(&machine.vis),
            ty: quote!(#name #arguments),
            params: generics.params_and(&[]),
            bounds: generics.where_and(&[]),
            id: derived_name("Id"),
            stack: derived_name("Stack"),
            on_return: derived_name("OnReturn"),
            result: machine.names.fresh(&format!("{}Result", text(&name))),
            context: as_referent(context),
            context_reference: mut_reference(context),
            allows: quote!(#users_allows #deprecated),
            has_deprecation,
            machine,
            facts,
            generics,
            name,
        }
    }

    fn states(&self) -> std::slice::Iter<'a, State> {
        self.machine.states.iter()
    }

    /// All the states, unless two have one type, which is an error.
    fn distinct_states(&self) -> impl Iterator<Item = &'a State> + use<'a> {
        self.states().filter(|state| !state.repeats_type)
    }

    fn fresh(&self, wanted: &str) -> Ident {
        self.machine.names.fresh(wanted)
    }

    /// A hidden item that belongs to this machine, such as `ScreenLoaded`.
    fn helper_name(&self, suffix: &str) -> Ident {
        self.fresh(&format!("{}{suffix}", text(&self.name)))
    }

    fn stack_type(&self) -> TokenStream {
        let (stack, arguments) = (&self.stack, self.generics.arguments_and(&[]));
        quote!(#stack #arguments)
    }

    /// The runtime's `Stack`, which the generated one wraps.
    fn inner_stack_type(&self) -> TokenStream {
        let Self { runtime, ty, .. } = self;
        let no_context = self.machine.options.context.is_none().then(|| quote!(, false));
        let depth = self.facts.max_depth.unwrap_or(1);
        let length = Literal::usize_unsuffixed(depth);
        let slots = match depth {
            _ if self.machine.options.heap.is_some() => quote!(Heap<#ty>),
            1 => quote!(Single<#ty>),
            ..=0xFF => quote!(Inline<#ty, u8, #length>),
            0x100..=0xFFFF => quote!(Inline<#ty, u16, #length>),
            _ => quote!(Inline<#ty, u32, #length>),
        };
        quote!(#runtime::Stack<#ty, #runtime::__private::#slots #no_context>)
    }

    /// The `<'a>` to declare and the lifetime to use in a function that returns what it borrows.
    /// It can be elided only if the machine has no lifetime of its own.
    fn borrow_lifetime(&self) -> (Option<TokenStream>, Option<syn::Lifetime>) {
        let lifetime = self
            .machine
            .generics
            .lifetimes()
            .next()
            .map(|_| self.machine.names.fresh_lifetime("'a"));
        (lifetime.as_ref().map(|lifetime| quote!(<#lifetime>)), lifetime)
    }

    /// A `where` clause that holds an impl back, where one with no generics would be an error.
    fn only_if(&self, bound: TokenStream) -> TokenStream {
        let (ty, lifetime) = (&self.ty, self.machine.names.fresh_lifetime("'a"));
        self.generics.where_and(&[quote!(for<#lifetime> #ty: #bound)])
    }
}

fn word(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}
