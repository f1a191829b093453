//! The context that a method takes, as the header of an impl must spell it.

use quote::quote;
use syn::{GenericArgument, GenericParam, Generics, PathArguments, Type};

use crate::gather::Gather;
use crate::syntax::generics::{Split, only_used, retain};
use crate::syntax::tokens::{Names, rename_lifetimes};
use crate::syntax::types::{arguments, last_segment, peel, with_parameters};

/// With the parameters for what the method's `generics` and any `impl Trait` leave open in it.
pub fn open_context(written: &Type, generics: &Generics, declared: &Type) -> Option<(Type, Split)> {
    let own_lifetimes = generics.lifetimes().map(|it| it.lifetime.ident.to_string()).to_vec();
    let mut ty: Type = syn::parse2(rename_lifetimes(peel(written), &own_lifetimes, "_")).ok()?;
    spell_out_lifetimes(&mut ty, declared);
    let mut own = generics.clone();
    retain(&mut own.params, &|param| !matches!(param, GenericParam::Lifetime(_)));
    let mut open = Split::new(&only_used(&own, &Names::of(&ty)));
    let (ty, params) = with_parameters(&ty);
    open.params.extend(params);
    Some((ty, open))
}

/// A method may write `Cx` for `Cx<'_>`, but the header of an impl may not.
fn spell_out_lifetimes(ty: &mut Type, declared: &Type) {
    let lifetimes = |ty: &Type| {
        let all = last_segment(ty).into_iter().flat_map(arguments);
        all.filter(|argument| matches!(argument, GenericArgument::Lifetime(_))).count()
    };
    let (written, needed) = (lifetimes(ty), lifetimes(declared));
    let (Type::Path(path), 0, 1..) = (ty, written, needed) else { return };
    let is_namesake =
        |it: &&mut syn::PathSegment| last_segment(declared).is_some_and(|d| d.ident == it.ident);
    if let Some(last) = path.path.segments.last_mut().filter(is_namesake) {
        let (elided, rest) = (std::iter::repeat_n(quote!('_), needed), arguments(last));
        last.arguments =
            PathArguments::AngleBracketed(syn::parse_quote!(<#(#elided,)* #(#rest),*>));
    }
}
