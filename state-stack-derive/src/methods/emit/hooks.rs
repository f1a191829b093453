//! Hands the hooks to the runtime. The impl is there even without hooks, since it also marks this
//! trait as the machine's one trait with transitions.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{Generics, Type};

use crate::gather::Gather;
use crate::methods::context::open_context;
use crate::methods::emit::dispatch::Dispatcher;
use crate::methods::model::{Method, Plan, Role, Source};
use crate::syntax::generics::Split;
use crate::syntax::tokens::{Names, located_at, name_located_at, word};
use crate::syntax::types::{arguments, as_referent, behind_mut, last_segment, mut_reference};

pub fn emit(plan: &Plan) -> TokenStream {
    let (machine, runtime, generics) =
        (&plan.target.path, &plan.target.runtime, Split::new(&plan.generics));
    let (private, (context, open)) = (quote!(#runtime::__private), context_type(plan).unzip());
    let Split { params: context_params, predicates: context_bounds, .. } =
        open.unwrap_or_else(|| Split::new(&Generics::default()));

    // The header of an impl may not hide a lifetime, but the type of a function pointer may.
    let is_nameable = context
        .as_ref()
        .is_some_and(|ty| !context_params.is_empty() || !may_hide_a_lifetime(ty, plan));
    let any = Names::of(quote!(#machine)).fresh("C");
    let at_the_trait = |tokens| located_at(tokens, plan.name.span());
    // A mistake in an argument must stay where it is, for rustc to print it once.
    let given = machine.segments.last().into_iter().flat_map(arguments).to_vec();
    let [bare, open, close] =
        [plan.target.bare_path().into_token_stream(), quote!(<), quote!(>)].map(at_the_trait);
    let machine = if given.is_empty() { bare } else { quote!(#bare #open #(#given),* #close) };
    // A second trait with transitions conflicts with this impl, and is reported at its name.
    let header = match &context {
        Some(context) if is_nameable => {
            let (params, bounds) =
                (generics.params_and(&context_params), generics.where_and(&context_bounds));
            let start =
                at_the_trait(quote!(impl #params #private::KeepTransitionsAndHooksInOneTrait<));
            let (context, bounds) = (where_declared(context, plan), at_the_trait(bounds));
            quote!(#start #context #close for #machine #bounds)
        }
        _ => {
            let params = generics.params_and(&[quote!(#any: ?::core::marker::Sized)]);
            let mut bounds = vec![quote!(Self: #private::Context<#any>)];
            bounds.extend(
                context
                    .iter()
                    .map(|context| pointer(context, &private))
                    .map(|ty| quote!(#ty: #private::Hook<Self, #any>))
                    .to_vec(),
            );
            let start = quote!(impl #params #private::KeepTransitionsAndHooksInOneTrait<#any>);
            let [start, bounds] = [start, generics.where_and(&bounds)].map(at_the_trait);
            quote!(#start for #machine #bounds)
        }
    };
    let has_hooks = hooks(plan).next().map(|_| quote! { const HAS_HOOKS: bool = true; });
    let lend_below = hooks(plan).find(|hook| hook.has(Source::Below));
    let lend_below = lend_below.map(|_| quote! { const HOOKS_TAKE_BELOW: bool = true; });
    let parameter = (!is_nameable).then_some(&any);
    let hooks =
        hooks(plan).filter_map(|hook| Some(function(plan, hook, context.as_ref()?, parameter)));
    let allows = plan.allows();
    quote!(#allows #header { #has_hooks #lend_below #(#hooks)* })
}

fn hooks(plan: &Plan) -> impl Iterator<Item = &Method> {
    plan.methods.iter().filter(|method| matches!(method.role, Role::Hook(_)))
}

fn pointer(context: &Type, private: &TokenStream) -> TokenStream {
    let context = mut_reference(context);
    quote!(fn(&mut Self, #context, #private::Beneath<'_, Self>))
}

/// The impl knows the context as `parameter`, if there is one.
fn function(plan: &Plan, hook: &Method, context: &Type, parameter: Option<&Ident>) -> TokenStream {
    let dispatcher = Dispatcher::new(plan, hook);
    let (name, [state, below]) = (word(hook.role.mark()), dispatcher.locals(["state", "below"]));
    let cx = hook.params.iter().find(|param| param.source == Source::Caller);
    let cx = cx.map_or_else(|| quote!(_), |param| param.name.to_token_stream());
    let below = if hook.has(Source::Below) { quote!(#below) } else { quote!(_) };
    let body = dispatcher.call_on_each(&quote!(#state), false);
    let private = &dispatcher.private;
    let (slots, allows) = (quote!(#private::Beneath<'_, Self>), hook.allows());
    let Some(parameter) = parameter else {
        let context = mut_reference(context);
        return quote!(#allows #[inline] fn #name(#state: &mut Self, #cx: #context, #below: #slots) { #body });
    };
    let pointer = pointer(context, private);
    quote! {
        #allows
        #[inline]
        fn #name(state: &mut Self, cx: &mut #parameter, below: #slots) {
            let hook: #pointer = |#state, #cx, #below| #body;
            #private::Hook::run(hook, state, cx, below);
        }
    }
}

/// Whether the enum's spelling of the context has a free lifetime that this one lacks.
fn may_hide_a_lifetime(written: &Type, plan: &Plan) -> bool {
    let lifetimes = |ty: &Type| {
        let text = ty.to_token_stream().to_string();
        text.matches('\'').count() - text.matches("'static").count()
    };
    plan.machine.context.as_ref().is_some_and(|declared| lifetimes(written) < lifetimes(declared))
}

/// A name that the enum has too takes its place there. If both lack their lifetimes, rustc then has
/// the very same error for each, and prints it once.
fn where_declared(written: &Type, plan: &Plan) -> TokenStream {
    let name = |ty| Some(last_segment(ty)?.ident.clone());
    match (plan.machine.context.as_ref().and_then(name), name(written)) {
        (Some(declared), Some(own)) if own == declared => name_located_at(written, &declared),
        _ => as_referent(written),
    }
}

/// The context as this module spells it, which the enum's spelling need not be. It is `None` where
/// no method is sure to have it right and no hook needs it; the impl is then generic.
/// With it come the parameters for what an `impl Trait` in the enum's context leaves open.
fn context_type(plan: &Plan) -> Option<(Type, Split)> {
    let Some(declared) = &plan.machine.context else {
        return Some((syn::parse_quote!(()), Split::new(&Generics::default())));
    };
    let name = |ty: &Type| last_segment(ty).map(|segment| segment.ident.to_string());
    let methods = plan.methods.iter().filter(|it| it.role.takes_context());
    let mut namesakes =
        methods.filter(|it| written_context(it).is_some_and(|ty| name(ty) == name(declared)));
    let method = namesakes.next().or_else(|| hooks(plan).next())?;
    open_context(written_context(method)?, &method.generics, declared)
}

fn written_context(method: &Method) -> Option<&Type> {
    behind_mut(&method.params.first()?.ty)
}
