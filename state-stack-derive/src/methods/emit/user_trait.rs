//! Emits the user's trait: without the marks, and with the machine named in `Next` and `Below`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, FnArg, GenericArgument, PathArguments, ReturnType, Type};

use crate::methods::marks::mark_name;
use crate::methods::model::{Function, Item, Trait};
use crate::syntax::types::{is_named, is_self, type_arguments, walk_mut};

pub fn emit(
    item: &Trait,
    machine: &TokenStream,
    bound: Option<syn::TypeParamBound>,
) -> TokenStream {
    let mut header = item.header.clone();
    header.supertraits.extend(bound);
    let items = item.items.iter().map(|item| match item {
        Item::Method(function) => method(Function::clone(function), machine),
        Item::Other(tokens) => tokens.clone(),
    });
    header.items.extend(items.map(syn::TraitItem::Verbatim));
    header.into_token_stream()
}

fn method(Function { mut attrs, mut sig, body }: Function, machine: &TokenStream) -> TokenStream {
    let name_machine = &mut |ty: &mut Type| name_machine(ty, machine);
    remove_marks(&mut attrs);
    for input in &mut sig.inputs {
        match input {
            FnArg::Receiver(receiver) => remove_marks(&mut receiver.attrs),
            FnArg::Typed(param) => {
                remove_marks(&mut param.attrs);
                walk_mut(&mut param.ty, name_machine);
            }
        }
    }
    if let ReturnType::Type(_, ty) = &mut sig.output {
        walk_mut(ty, name_machine);
    }
    quote!(#(#attrs)* #sig #body)
}

fn remove_marks(attrs: &mut Vec<Attribute>) {
    attrs.retain(|attr| mark_name(attr).is_none());
}

/// In the trait, `Self` may be any type, so it cannot supply the default.
fn name_machine(ty: &mut Type, machine: &TokenStream) {
    let lacks_machine = (is_named(ty, "Next") || is_named(ty, "Below"))
        && type_arguments(ty).map(is_self).eq([true]);
    if let (Type::Path(ty), true) = (ty, lacks_machine) {
        if let Some(PathArguments::AngleBracketed(angled)) =
            ty.path.segments.last_mut().map(|segment| &mut segment.arguments)
        {
            angled.args.push(GenericArgument::Type(Type::Verbatim(machine.clone())));
        }
    }
}
