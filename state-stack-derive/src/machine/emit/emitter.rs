use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Type, Visibility};

use crate::gather::Gather;
use crate::machine::model::{Facts, Machine, State};
use crate::syntax::attrs::{allow_deprecated, allows};
use crate::syntax::flat::Flat;
use crate::syntax::generics::Split;
use crate::syntax::tokens::{generated, mention, text, with_generated_spans, word};
use crate::syntax::types::{as_referent, is_built_in, mut_reference, with_parameters};

/// The model, and the pieces of syntax that many generated items repeat.
pub(super) struct Emitter<'a> {
    pub machine: &'a Machine,
    pub facts: &'a Facts,
    pub generics: Split,
    pub runtime: TokenStream,
    pub vis: Flat,
    /// `Screen`, and `Screen<'t>`.
    pub name: Ident,
    pub ty: Flat,
    /// `<'t>`, and the `where` clause, for an `impl`.
    pub params: Flat,
    pub bounds: Flat,
    pub id: Ident,
    pub stack: Ident,
    pub on_return: Ident,
    pub payload: Ident,
    /// The context as a generic argument, and behind `&mut`. Without one, both use `()`.
    pub context: TokenStream,
    pub context_reference: TokenStream,
    /// A parameter for each `impl Trait` in the context.
    pub context_params: Vec<TokenStream>,
    /// For the lints that reach generated code, through the user's types in it.
    pub allows: TokenStream,
    /// The states that are called, each once.
    pub called: Vec<usize>,
}

impl<'a> Emitter<'a> {
    pub fn new(machine: &'a Machine, facts: &'a Facts) -> Self {
        let generics = Split::new(&machine.generics);
        let (name, arguments) = (mention(&machine.name), generics.arguments_and(&[]));
        let derived_name = |suffix| generated(&format_ident!("{}{suffix}", machine.name));
        let unit = syn::parse_quote!(());
        let (context, context_params) =
            &with_parameters(machine.options.context.as_ref().unwrap_or(&unit));
        let users_allows = allows(&machine.attrs);
        let deprecated = allow_deprecated(machine.has_deprecation());
        let mut called = Vec::new();
        for (_, target) in machine.states.iter().flat_map(State::calls) {
            called.extend((!called.contains(&target)).then_some(target));
        }
        Self {
            called,
            runtime: machine.runtime().into_token_stream(),
            vis: Flat::of(with_generated_spans(&machine.vis)),
            ty: Flat::of(quote!(#name #arguments)),
            params: Flat::of(generics.params_and(&[])),
            bounds: Flat::of(generics.where_and(&[])),
            id: derived_name("Id"),
            stack: derived_name("Stack"),
            on_return: derived_name("OnReturn"),
            payload: machine.names.fresh(&format!("{}Payload", text(&name))),
            context: as_referent(context),
            context_reference: mut_reference(context),
            context_params: context_params.clone(),
            allows: quote!(#users_allows #deprecated),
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
    pub fn implement(&self, of: TokenStream, ty: &dyn ToTokens, items: TokenStream) -> TokenStream {
        let Self { params, bounds, .. } = self;
        quote!(impl #params #of for #ty #bounds { #items })
    }

    /// An impl on the machine that names its context.
    pub fn implement_in_context(&self, of: TokenStream, items: TokenStream) -> TokenStream {
        let (Self { ty, bounds, .. }, params) =
            (self, self.generics.params_and(&self.context_params));
        quote!(impl #params #of for #ty #bounds { #items })
    }

    /// An impl that holds only where `needed` have that trait too.
    pub fn implement_if(
        &self,
        name: &str,
        ty: &dyn ToTokens,
        needed: &[TokenStream],
        items: TokenStream,
    ) -> TokenStream {
        // The `for` holds the impl back, where a plain false bound would be an error.
        let (name, lifetime, params) =
            (word(name), self.machine.names.fresh_lifetime("'a"), &self.params);
        let needed = needed.iter().map(|ty| quote!(for<#lifetime> #ty: __rt::#name)).to_vec();
        let bounds = self.generics.where_and(&needed);
        quote!(impl #params __rt::#name for #ty #bounds { #items })
    }

    pub fn stack_type(&self) -> TokenStream {
        let (stack, arguments) = (&self.stack, self.generics.arguments_and(&[]));
        quote!(#stack #arguments)
    }

    /// The storage, with the runtime's hidden items under `private`.
    pub fn slots_type(&self, private: &TokenStream) -> TokenStream {
        self.slots_with(self.extras_type(), private)
    }

    pub fn slots_with(&self, extras: Option<TokenStream>, private: &TokenStream) -> TokenStream {
        let (ty, depth) = (&self.ty, self.facts.max_depth.unwrap_or(1));
        let length = Literal::usize_unsuffixed(depth);
        let frames = self.frame_type().map(|frame| match self.machine.options.heap {
            Some(_) => quote!(, #private::HeapFrames<#frame>),
            None => quote!(, #private::InlineFrames<#frame, #length>),
        });
        let extras = extras.or(frames.as_ref().map(|_| quote!(()))).map(|it| quote!(, #it #frames));
        match depth {
            _ if self.machine.options.heap.is_some() => quote!(#private::Heap<#ty #extras>),
            1 => quote!(#private::Single<#ty #extras>),
            ..=0xFF => quote!(#private::Inline<#ty, u8, #length #extras>),
            0x100..=0xFFFF => quote!(#private::Inline<#ty, u16, #length #extras>),
            _ => quote!(#private::Inline<#ty, u32, #length #extras>),
        }
    }

    /// What the generated stack wraps, with the runtime's types under `runtime`. Naming the storage
    /// keeps a generic stack covariant.
    pub fn inner_stack_type(&self, runtime: &TokenStream, private: &TokenStream) -> TokenStream {
        let (ty, is_generic) = (&self.ty, !self.generics.params.is_empty());
        let slots = is_generic.then(|| self.slots_type(private)).into_iter();
        let no_context = self.machine.options.context.is_none().then(|| quote!(, false));
        quote!(#runtime::Handle<#runtime::Stack<#ty #(, #slots)*> #no_context>)
    }

    /// Then `missing_docs` wants a line on each item, even where the name says it all.
    pub fn is_public(&self) -> bool {
        matches!(self.machine.vis, Visibility::Public(_))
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
