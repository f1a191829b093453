//! Hands the hooks to the runtime. The impl is there even without hooks, since it also marks this
//! trait as the machine's one trait with transitions.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{GenericArgument, PathArguments, Type};

use crate::methods::emit::dispatch::Dispatcher;
use crate::methods::model::{Method, Plan, Role, Source};
use crate::syntax::generics::Split;
use crate::syntax::tokens::{Names, elide_lifetimes, located_at, word};
use crate::syntax::types::{arguments, as_referent, behind_mut, last_segment, mut_reference, peel};

pub fn emit(plan: &Plan) -> TokenStream {
    let (machine, runtime, generics) =
        (&plan.target.path, &plan.target.runtime, Split::new(&plan.generics));
    let (private, context) = (quote!(#runtime::__private), context_type(plan));

    let header = match &context {
        Some(context) => {
            let (params, bounds) = (generics.params_and(&[]), generics.where_and(&[]));
            let context = as_referent(context);
            quote!(impl #params #private::KeepTransitionsAndHooksInOneTrait<#context> for #machine #bounds)
        }
        None => {
            let any = Names::of(quote!(#machine)).fresh("C");
            let params = generics.params_and(&[quote!(#any: ?::core::marker::Sized)]);
            let bounds = generics.where_and(&[quote!(Self: #private::Context<#any>)]);
            quote!(impl #params #private::KeepTransitionsAndHooksInOneTrait<#any> for #machine #bounds)
        }
    };
    // A second trait with transitions conflicts with this impl, and is reported at its name.
    let header = located_at(header, plan.name.span());
    let has_hooks = hooks(plan).next().map(|_| quote! { const HAS_HOOKS: bool = true; });
    let lend_below = hooks(plan).find(|hook| hook.has(Source::Below));
    let lend_below = lend_below.map(|_| quote! { const HOOKS_TAKE_BELOW: bool = true; });
    let hooks = hooks(plan).filter_map(|hook| Some(function(plan, hook, context.as_ref()?)));
    let allows = plan.allows();
    quote!(#allows #[automatically_derived] #header { #has_hooks #lend_below #(#hooks)* })
}

fn hooks(plan: &Plan) -> impl Iterator<Item = &Method> {
    plan.methods.iter().filter(|method| matches!(method.role, Role::Hook(_)))
}

fn function(plan: &Plan, hook: &Method, context: &Type) -> TokenStream {
    let dispatcher = Dispatcher::new(plan, hook);
    let (name, [state, below]) = (word(hook.role.mark()), dispatcher.locals(["state", "below"]));
    let cx = hook.params.iter().find(|param| param.source == Source::Caller);
    let cx = cx.map_or_else(|| quote!(_), |param| param.name.to_token_stream());
    let below = if hook.has(Source::Below) { quote!(#below) } else { quote!(_) };
    let (context, body) = (mut_reference(context), dispatcher.call_on_each(&quote!(#state), false));
    quote! {
        #[inline]
        fn #name(#state: &mut Self, #cx: #context, #below: &mut [::core::option::Option<Self>]) {
            #body
        }
    }
}

/// The context as this module spells it, which the enum's spelling need not be. It is `None` where
/// no method is sure to have it right and no hook needs it; the impl is then generic.
fn context_type(plan: &Plan) -> Option<Type> {
    let Some(declared) = &plan.machine.context else { return Some(syn::parse_quote!(())) };
    let name = |ty: &Type| last_segment(ty).map(|segment| segment.ident.to_string());
    let methods = plan.methods.iter().filter(|it| it.role.takes_context());
    let mut namesakes =
        methods.filter(|it| written_context(it).is_some_and(|ty| name(ty) == name(declared)));
    let method = namesakes.next().or_else(|| hooks(plan).next())?;

    let own_lifetimes: Vec<&Ident> =
        method.generics.lifetimes().map(|it| &it.lifetime.ident).collect();
    let mut ty: Type =
        syn::parse2(elide_lifetimes(peel(written_context(method)?), &own_lifetimes)).ok()?;
    spell_out_lifetimes(&mut ty, declared);
    Some(ty)
}

fn written_context(method: &Method) -> Option<&Type> {
    behind_mut(&method.params.first()?.ty)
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
