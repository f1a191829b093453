//! The rules for the generic arguments in `#[state_machine(Screen<'t, T>)]`.

use quote::{ToTokens, quote};
use syn::{GenericArgument, GenericParam, PathArguments};

use crate::errors::Errors;
use crate::gather::Gather;
use crate::methods::model::Plan;
use crate::syntax::generics::{self, foreign_lifetimes};
use crate::syntax::tokens::{Names, pretty, rename_lifetimes};
use crate::syntax::types::arguments;

/// If they are not, the stubs get a path that causes no more errors.
pub fn are_complete(plan: &mut Plan, errors: &mut Errors) -> bool {
    let (path, bare) = (plan.target.path.clone(), plan.target.bare_path());
    let Some(last) = path.segments.last() else { return true };
    let (lifetimes, others): (Vec<_>, Vec<_>) =
        arguments(last).partition(|it| matches!(it, GenericArgument::Lifetime(_)));
    let missing = plan.machine.parameter_count.saturating_sub(others.len());
    let undeclared = foreign_lifetimes(&path, &plan.generics);
    let is_elided = lifetimes.iter().any(|it| Names::of(it).contains("'_"))
        && plan.methods.iter().any(|method| method.role.is_transition());
    let lacks_lifetimes = (lifetimes.is_empty() && plan.machine.lifetime_count > 0)
        || !undeclared.is_empty()
        || is_elided;
    if missing == 0 && !lacks_lifetimes {
        return true;
    }

    // rustc reports a missing type in the trait itself.
    if missing == 0 {
        let names = (b'a'..=b'z').take(plan.machine.lifetime_count);
        let names = names.map(|name| char::from(name).to_string());
        let names = if undeclared.is_empty() { names.to_vec() } else { undeclared.clone() };
        let names = names.iter().map(|name| format!("'{name}")).to_vec();
        let names = names.join(", ") + if others.is_empty() { "" } else { ", .." };
        let message = format!(
            "the trait needs the lifetimes of `{0}`: write `#[state_machine({0}<{names}>)]` on \
             `trait {1}<{names}>`",
            pretty(&bare),
            plan.name
        );
        errors.add(&path, message);
    }
    let others = others.iter().map(|it| rename_lifetimes(it, &undeclared, "_"));
    // As an argument, the path gives that very error again, which rustc prints once. Behind
    // `fn` it may lack its lifetimes too.
    let stand_ins = std::iter::repeat_n(quote!(fn(#path)), missing);
    let elided = std::iter::repeat_n(quote!('_), plan.machine.lifetime_count);
    if let Some(last) = plan.target.path.segments.last_mut() {
        let all = syn::parse_quote!(<#(#elided,)* #(#others,)* #(#stand_ins,)*>);
        last.arguments = PathArguments::AngleBracketed(all);
    }
    move_unused_parameters(plan);
    false
}

pub fn use_every_parameter(plan: &mut Plan, errors: &mut Errors) {
    let (unused, machine) = (unused_parameters(plan), pretty(&plan.target.path));
    for param in &unused {
        let message = format!(
            "`{}` is not a parameter of `{machine}`, so the stack could not choose it: move it \
             from the trait to the methods that use it",
            generics::name(param)
        );
        errors.add(param, message);
    }
    if !unused.is_empty() {
        move_unused_parameters(plan);
    }
    plan.generics = generics::only_used(&plan.generics, &Names::of(&plan.target.path));
}

fn unused_parameters(plan: &Plan) -> Vec<GenericParam> {
    let used = Names::of(&plan.target.path);
    plan.generics.params.iter().filter(|it| !used.contains(&generics::name(it))).cloned().to_vec()
}

/// Leaves only stubs, each with the parameters that it needs and the machine lacks.
fn move_unused_parameters(plan: &mut Plan) {
    let unused = unused_parameters(plan);
    plan.rejected.append(&mut plan.methods);
    for method in &mut plan.rejected {
        let (types, output) =
            (method.params.iter().map(|it| it.ty.to_token_stream()), &method.output);
        let names = Names::of(quote!(#(#types),*, #output));
        let needed = unused.iter().filter(|param| names.contains(&generics::name(param)));
        method.generics.params.extend(needed.cloned());
    }
    plan.generics = generics::only_used(&plan.generics, &Names::of(&plan.target.path));
}
