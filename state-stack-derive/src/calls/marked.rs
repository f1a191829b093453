//! Reads a marked impl, and finds its state in the machine.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Error, GenericArgument, Generics, ItemImpl, Token};

use crate::gather::Gather;
use crate::methods::model::{Item, Target};
use crate::methods::parse::{inner_attributes, items};
use crate::summary::{Calling, Summary, Variant};
use crate::syntax::attrs::AttributeExt;
use crate::syntax::cfg::Conditions;
use crate::syntax::generics::{self, only_used, retain};
use crate::syntax::tokens::{Names, is_punct, pretty, split_body, text};
use crate::syntax::types::{arguments, last_segment};

/// Evaluates `cfg` and `cfg_attr` at any depth. What is off has a `cfg` afterwards, and nothing else does.
pub fn configured(tokens: TokenStream, conditions: &mut Conditions) -> TokenStream {
    let mut kept: Vec<TokenTree> = Vec::new();
    for token in tokens {
        let TokenTree::Group(group) = &token else {
            kept.push(token);
            continue;
        };
        let pound = kept.last().filter(|it| is_punct(it, '#'));
        let is_conditional = pound.is_some() && group.stream().to_string().starts_with("cfg");
        match is_conditional.then(|| Attribute::parse_outer.parse2(quote!(#pound #group))) {
            Some(Ok(mut attrs)) => {
                let off = (!conditions.configure(&mut attrs)).then(|| quote!(#[cfg(any())]));
                kept.pop();
                kept.extend(quote!(#off #(#attrs)*).into_iter().to_vec());
            }
            // A group that is built anew loses the places of its delimiters.
            _ if !Names::of(group).contains("cfg") && !Names::of(group).contains("cfg_attr") => {
                kept.push(token)
            }
            _ => {
                let mut new = Group::new(group.delimiter(), configured(group.stream(), conditions));
                new.set_span(group.span());
                kept.push(new.into());
            }
        }
    }
    TokenStream::from_iter(kept)
}

pub fn is_off(attrs: &[Attribute]) -> bool {
    attrs.iter().any(|attr| attr.is("cfg"))
}

pub fn state_name(item: TokenStream) -> syn::Result<Ident> {
    let header: ItemImpl = syn::parse2(split_body(item).0)?;
    let name = last_segment(&header.self_ty).map(|segment| segment.ident.clone());
    name.ok_or_else(|| {
        Error::new_spanned(
            header.self_ty,
            "this is no state: write the impl for the state's own type",
        )
    })
}

pub fn header_and_items(item: TokenStream) -> syn::Result<(ItemImpl, Vec<Item>)> {
    let (header, body) = split_body(item);
    let body = body.filter(|it| it.delimiter() == Delimiter::Brace).map(|it| it.stream());
    let (mut header, (attrs, body)) =
        (syn::parse2::<ItemImpl>(header)?, inner_attributes(body.unwrap_or_default()));
    header.attrs.extend(attrs);
    Ok((header, items.parse2(body)?))
}

pub struct Marked {
    pub machine: Summary,
    pub target: Target,
    /// Everything but the items.
    pub header: ItemImpl,
    pub items: Vec<Item>,
    /// The parameters of the state and of the machine.
    pub generics: Generics,
}

impl Marked {
    /// Reads what the summary macro passes on.
    pub fn parse(input: ParseStream) -> syn::Result<Self> {
        let path = || input.parse().and_then(|path| input.parse::<Token![;]>().map(|_| path));
        let (machine, target) = (input.parse()?, Target { path: path()?, runtime: path()? });
        let (header, items) = header_and_items(input.parse()?)?;
        let mut marked = Self { machine, target, generics: header.generics.clone(), header, items };
        if marked.header.trait_.is_none() {
            marked.share_parameters_with_methods();
        }
        Ok(marked)
    }

    /// Rust lets an inherent impl have only the parameters of its type, so the methods get the others.
    /// A method may declare those of the machine itself, too.
    fn share_parameters_with_methods(&mut self) {
        let (of_state, of_machine) =
            (Names::of(&self.header.self_ty), Names::of(&self.target.path));
        let declared = self.header.generics.clone();
        self.header.generics = only_used(&declared, &of_state);
        for item in &mut self.items {
            let Item::Method(function) = item else { continue };
            let own = &mut function.sig.generics;
            let of_the_machine = only_used(own, &of_machine);
            if self.generics.params.len() == declared.params.len() {
                add(&mut self.generics, of_the_machine);
            }
            let mut moved = declared.clone();
            retain(&mut moved.params, &|param| !of_state.contains(&generics::name(param)));
            if !moved.params.is_empty() && Names::of(&function.sig.output).contains("Next") {
                add(own, moved);
            }
        }
    }

    /// What is left of a method's parameters without those of the state and the machine.
    pub fn own_generics(&self, method: &Generics) -> Generics {
        let shared = self.generics.params.iter().map(generics::name).to_vec();
        let mut own = method.clone();
        retain(&mut own.params, &|param| !shared.contains(&generics::name(param)));
        own
    }

    pub fn variant(&self) -> Option<&Variant> {
        let name = text(&last_segment(&self.header.self_ty)?.ident);
        self.machine.variants.iter().find(|variant| text(variant.type_name()) == name)
    }

    /// Of a state with `call` or `script`.
    pub fn caller(&self) -> Option<&Calling> {
        self.variant()?.calling.as_ref().filter(|it| it.is_script || !it.calls.is_empty())
    }

    pub fn is_script(&self) -> bool {
        self.caller().is_some_and(|it| it.is_script)
    }

    pub fn runs_at_the_start(&self) -> bool {
        self.caller().is_some_and(|it| it.runs_at_the_start)
    }

    /// Whether what follows a call may fail.
    pub fn may_fail(&self) -> bool {
        self.machine.error.is_some() && !self.runs_at_the_start()
    }

    pub fn may_await(&self) -> bool {
        self.machine.is_async && !self.runs_at_the_start()
    }

    pub fn state_name(&self) -> String {
        pretty(last_segment(&self.header.self_ty).map(|it| &it.ident))
    }

    /// `__rt::Call<Self, Screen, 3>`, for the state at that position.
    pub fn call_type(&self, callee: usize) -> TokenStream {
        let (machine, position) =
            (&self.target.path, proc_macro2::Literal::usize_unsuffixed(callee));
        quote!(__rt::Call::<Self, #machine, #position>)
    }

    pub fn check(&self) -> syn::Result<()> {
        let (machine, state, path) = (&self.machine, self.state_name(), &self.target.path);
        let given = path.segments.last().into_iter().flat_map(arguments).to_vec();
        let lifetimes = given
            .iter()
            .filter(|it| matches!(it, GenericArgument::Lifetime(it) if it.ident != "_"));
        let lifetimes = lifetimes.count();
        let (at, message) = if lifetimes < machine.lifetime_count
            || given.len() - lifetimes < machine.parameter_count
        {
            let message = format!(
                "`{0}` is generic: name its parameters, as in `#[state_machine({0}<..>)]` on `impl<..>`",
                machine.name
            );
            (path.to_token_stream(), message)
        } else if self.variant().is_none() && machine.variants.iter().any(|it| it.calling.is_some())
        {
            let message = format!(
                "`{}` has no state `{state}`: name the state as its variant does",
                machine.name
            );
            (self.header.self_ty.to_token_stream(), message)
        } else {
            return Ok(());
        };
        Err(Error::new_spanned(at, message))
    }
}

fn add(generics: &mut Generics, more: Generics) {
    for param in more.params {
        generics.params.push(param);
    }
    for predicate in more.where_clause.into_iter().flat_map(|it| it.predicates) {
        generics.make_where_clause().predicates.push(predicate);
    }
}
