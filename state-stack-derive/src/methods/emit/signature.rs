//! A method of the trait as the stack and the enum offer it, around any body.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Visibility;

use crate::methods::model::{Method, Param, Plan, Role, Source};
use crate::methods::next_type::with_status;
use crate::syntax::attrs::AttributeExt;
use crate::syntax::docs::copied;
use crate::syntax::generics::Split;
use crate::syntax::tokens::{generated, text};

pub fn impls(plan: &Plan, on_stack: TokenStream, on_enum: TokenStream) -> TokenStream {
    let generics = Split::new(&plan.generics);
    let (params, bounds, allows) =
        (generics.params_and(&[]), generics.where_and(&[]), plan.allows());
    let block = |ty: syn::Path, methods: TokenStream| {
        (!methods.is_empty()).then(|| quote!(#allows impl #params #ty #bounds { #methods }))
    };
    let stack = block(plan.target.stack_path(&plan.machine.name), on_stack);
    let the_enum = block(plan.target.path.clone(), on_enum);
    quote!(#stack #the_enum)
}

pub fn on_stack(plan: &Plan, method: &Method, body: &TokenStream) -> TokenStream {
    let (runtime, output) = (&plan.target.runtime, method.output.as_ref());
    let status = quote!(#runtime::Status);
    let output = match method.role {
        Role::Transition | Role::Bubble => {
            output.and_then(|ty| with_status(ty, &status)).or(Some(status))
        }
        Role::Visible | Role::All => output.map(ToTokens::to_token_stream),
        _ => method.value().map(|ty| quote!(::core::option::Option<#ty>)),
    };
    function(plan, method, |param| param.source == Source::Caller, output, body)
}

pub fn on_enum(plan: &Plan, method: &Method, body: &TokenStream) -> TokenStream {
    let output = method.output.as_ref().map(|ty| match plan.may_give_nothing(method) {
        true => quote!(::core::option::Option<#ty>),
        false => ty.to_token_stream(),
    });
    function(plan, method, |_| true, output, body)
}

fn function(
    plan: &Plan,
    method: &Method,
    takes: fn(&Param) -> bool,
    output: Option<TokenStream>,
    body: &TokenStream,
) -> TokenStream {
    let Method { attrs, name, generics, receiver, .. } = method;
    let mut doc = copied(attrs, &text(&plan.name));
    if doc.is_empty() {
        let line = format!(" Calls `{}::{}`.", text(&plan.name), text(name));
        doc = quote!(#[doc = #line]);
    }
    let kept = attrs.iter().filter(|it| it.is_any(&["must_use", "deprecated", "track_caller"]));
    let allows = method.allows();
    // A trait's methods reach any module that has the stack, without the trait being imported.
    let vis =
        if matches!(plan.vis, Visibility::Public(_)) { quote!(pub) } else { quote!(pub(crate)) };
    let asyncness = method.is_async.then(|| quote!(async));
    let (lifetime, mutability) =
        (&receiver.lifetime, method.borrows_mutably().then(|| quote!(mut)));
    let params = method.params.iter().filter(|param| takes(param));
    let params = params.map(|Param { name, ty, .. }| quote!(, #name: #ty));
    let output = match &method.future_bounds {
        // The type starts and ends with our tokens, so it captures lifetimes as our edition does.
        Some(bounds) => {
            let output = output.unwrap_or_else(|| quote!(()));
            Some(quote!(impl #(#bounds +)* ::core::future::Future<Output = #output>))
        }
        None => output,
    };
    let (output, bounds, name) = (output.iter(), &generics.where_clause, generated(name));
    quote! {
        #doc #(#kept)* #allows
        #[inline]
        #vis #asyncness fn #name #generics (&#lifetime #mutability self #(#params)*) #(-> #output)* #bounds {
            #body
        }
    }
}
