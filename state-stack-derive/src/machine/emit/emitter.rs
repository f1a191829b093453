use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Type, Visibility};

use crate::machine::emit::serde::alone::is_plainly_tagged;
use crate::machine::model::{Facts, Machine, State};
use crate::syntax::attrs::{allow_deprecated, allows};
use crate::syntax::generics::Split;
use crate::syntax::tokens::{generated, mention, text, with_generated_spans};
use crate::syntax::types::{as_referent, is_built_in, mut_reference};

/// The model, and the pieces of syntax that many generated items repeat.
pub(super) struct Emitter<'a> {
    pub machine: &'a Machine,
    pub facts: &'a Facts,
    pub generics: Split,
    pub runtime: TokenStream,
    pub vis: TokenStream,
    /// `Screen`, and `Screen<'t>`.
    pub name: Ident,
    pub ty: TokenStream,
    /// `<'t>`, and the `where` clause, for an `impl`.
    pub params: TokenStream,
    pub bounds: TokenStream,
    pub id: Ident,
    pub stack: Ident,
    pub on_return: Ident,
    pub payload: Ident,
    /// The context as a generic argument, and behind `&mut`. Without one, both use `()`.
    pub context: TokenStream,
    pub context_reference: TokenStream,
    /// For the lints that reach generated code, through the user's types in it.
    pub allows: TokenStream,
    pub is_plainly_tagged: bool,
}

impl<'a> Emitter<'a> {
    pub fn new(machine: &'a Machine, facts: &'a Facts) -> Self {
        let generics = Split::new(&machine.generics);
        let (name, arguments) = (mention(&machine.name), generics.arguments_and(&[]));
        let derived_name = |suffix| generated(&format_ident!("{}{suffix}", machine.name));
        let unit = syn::parse_quote!(());
        let context = machine.options.context.as_ref().unwrap_or(&unit);
        let users_allows = allows(&machine.attrs);
        let deprecated = allow_deprecated(machine.has_deprecation());
        Self {
            runtime: machine.runtime().into_token_stream(),
            vis: with_generated_spans(&machine.vis),
            ty: quote!(#name #arguments),
            params: generics.params_and(&[]),
            bounds: generics.where_and(&[]),
            id: derived_name("Id"),
            stack: derived_name("Stack"),
            on_return: derived_name("OnReturn"),
            payload: machine.names.fresh(&format!("{}Payload", text(&name))),
            context: as_referent(context),
            context_reference: mut_reference(context),
            allows: quote!(#users_allows #deprecated),
            is_plainly_tagged: is_plainly_tagged(machine),
            machine,
            facts,
            generics,
            name,
        }
    }

    pub fn states(&self) -> std::slice::Iter<'a, State> {
        self.machine.states.iter()
    }

    pub fn fresh(&self, wanted: &str) -> Ident {
        self.machine.names.fresh(wanted)
    }

    /// A hidden item that belongs to this machine, such as `ScreenLoaded`.
    pub fn helper_name(&self, suffix: &str) -> Ident {
        self.fresh(&format!("{}{suffix}", text(&self.name)))
    }

    /// `ScreenId::Bag`.
    pub fn id_of(&self, state: &State) -> TokenStream {
        let (id, name) = (&self.id, mention(&state.name));
        quote!(#id::#name)
    }

    /// An impl with the machine's own generics.
    pub fn implement(&self, of: TokenStream, ty: &TokenStream, items: TokenStream) -> TokenStream {
        let Self { params, bounds, .. } = self;
        quote!(#[automatically_derived] impl #params #of for #ty #bounds { #items })
    }

    pub fn stack_type(&self) -> TokenStream {
        let (stack, arguments) = (&self.stack, self.generics.arguments_and(&[]));
        quote!(#stack #arguments)
    }

    /// The struct in which the stack keeps the output, if the machine has one.
    pub fn kept_output(&self) -> Option<Ident> {
        self.machine.options.output.as_ref()?;
        Some(self.fresh(&format!("__{}Output", text(&self.name))))
    }

    pub fn kept_output_type(&self) -> Option<TokenStream> {
        let (name, arguments) = (self.kept_output()?, self.generics.arguments_and(&[]));
        Some(quote!(#name #arguments))
    }

    /// The storage, with the runtime's hidden items under `private`.
    pub fn slots_type(&self, private: &TokenStream) -> TokenStream {
        let (ty, depth) = (&self.ty, self.facts.max_depth.unwrap_or(1));
        let length = Literal::usize_unsuffixed(depth);
        let slots = match depth {
            _ if self.machine.options.heap.is_some() => quote!(Heap<#ty>),
            1 => quote!(Single<#ty>),
            ..=0xFF => quote!(Inline<#ty, u8, #length>),
            0x100..=0xFFFF => quote!(Inline<#ty, u16, #length>),
            _ => quote!(Inline<#ty, u32, #length>),
        };
        match self.kept_output_type() {
            Some(output) => quote!(#private::WithOutput<#private::#slots, #output>),
            None => quote!(#private::#slots),
        }
    }

    /// The runtime's `Stack`, which the generated one wraps.
    pub fn inner_stack_type(&self, slots: &TokenStream) -> TokenStream {
        let Self { runtime, ty, .. } = self;
        let no_context = self.machine.options.context.is_none().then(|| quote!(, false));
        quote!(#runtime::Stack<#ty, #slots #no_context>)
    }

    /// Whether the type could be less visible than the machine.
    pub fn may_hide(&self, ty: &Type) -> bool {
        !matches!(self.machine.vis, Visibility::Inherited) && !is_built_in(ty)
    }

    /// The `<'a>` to declare and the lifetime to use in a function that returns what it borrows.
    /// It can be elided only if the machine has no lifetime of its own.
    pub fn borrow_lifetime(&self) -> (Option<TokenStream>, Option<syn::Lifetime>) {
        let has_own = self.machine.generics.lifetimes().next().is_some();
        let lifetime = has_own.then(|| self.machine.names.fresh_lifetime("'a"));
        (lifetime.as_ref().map(|lifetime| quote!(<#lifetime>)), lifetime)
    }
}
