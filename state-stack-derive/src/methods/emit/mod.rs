//! Model to tokens: the user's trait, then the methods that call it. Nothing here can fail.

mod dispatch;
mod futures;
mod hooks;
pub mod signature;
mod transitions;
pub mod user_trait;

use proc_macro2::TokenStream;
use quote::quote;
use syn::ItemTrait;

use crate::gather::Gather;
use crate::methods::emit::dispatch::Dispatcher;
use crate::methods::model::{Function, Plan, Role, Target, Trait};
use crate::syntax::attrs::AttributeExt;
use crate::syntax::generics::foreign_lifetimes;
use crate::syntax::tokens::rename_lifetimes;

/// The trait, and a call to the enum's summary macro with all that the second half needs.
pub fn trait_and_summary_call(item: &Trait, target: &Target) -> TokenStream {
    let (Target { path, runtime }, summary_macro) = (target, target.bare_path());
    // The second half reports a lifetime that the trait lacks.
    let machine = rename_lifetimes(path, &foreign_lifetimes(path, &item.header.generics), "_");
    let user_trait = user_trait::emit(item, &machine, runtime, None);
    let ItemTrait { vis, ident, generics, attrs, .. } = &item.header;
    let (attrs, bounds) = (attrs.iter().filter(|it| !it.is("doc")), &generics.where_clause);
    let methods = item.functions().map(|Function { attrs, sig, .. }| quote!(#(#attrs)* #sig;));
    let has_transitions_off = item.has_transitions_off;
    quote! {
        #user_trait
        #summary_macro! {
            [#runtime::__private::dispatch] #path; #runtime; #has_transitions_off
            #(#attrs)* #vis trait #ident #generics #bounds { #(#methods)* }
        }
    }
}

pub fn methods(plan: &Plan) -> TokenStream {
    let on_stack = plan.methods.iter().filter_map(|method| {
        let dispatcher = Dispatcher::new(plan, method);
        let body = match method.role {
            Role::Transition => dispatcher.transition(),
            Role::Bubble => dispatcher.bubble(),
            Role::Visible | Role::All => dispatcher.with_stack(&dispatcher.layered()),
            Role::Top if method.future_bounds.is_some() => {
                dispatcher.with_stack(&dispatcher.future_of_top())
            }
            Role::Top => dispatcher.with_stack(&dispatcher.top()),
            Role::Hook(_) | Role::Skip => return None,
        };
        Some(signature::on_stack(plan, method, &body))
    });
    let on_enum = plan.methods.iter().filter(|method| method.is_on_enum()).map(|method| {
        let dispatcher = Dispatcher::new(plan, method);
        let body = match method.future_bounds {
            Some(_) => dispatcher.future_of_enum(),
            None => dispatcher.call_on_each(&quote!(self), true),
        };
        signature::on_enum(plan, method, &body)
    });
    let impls = signature::impls(plan, on_stack.gather(), on_enum.gather());
    let hooks = plan.runs_the_machine.then(|| hooks::emit(plan));
    quote!(#impls #hooks)
}
