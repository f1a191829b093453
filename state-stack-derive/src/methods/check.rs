//! Turns signatures into a [`Plan`], with the rules that concern the trait as a whole.

use proc_macro2::Ident;
use quote::quote;
use syn::spanned::Spanned;
use syn::{FnArg, Pat, ReceiverKind, ReturnType, Signature, Type, TypeParamBound, WherePredicate};

use crate::errors::Errors;
use crate::gather::Gather;
use crate::methods::model::{Function, Method, Param, Plan, Receiver, Role, Target, Trait};
use crate::methods::{arguments, marks, shape};
use crate::summary::Summary;
use crate::syntax::attrs::allows;
use crate::syntax::generics::retain;
use crate::syntax::tokens::{Names, relocated, text};
use crate::syntax::types::{boxed_future_output, future_output, is_named, is_self, is_unit, peel};

pub fn plan(machine: Summary, target: Target, item: Trait, errors: &mut Errors) -> Plan {
    let (mut methods, mut rejected) = (Vec::new(), Vec::new());
    for function in item.functions() {
        let errors_before = errors.count();
        let method = method(function, &machine, errors);
        let is_sound = errors.count() == errors_before && !machine.has_errors;
        if is_sound { &mut methods } else { &mut rejected }.extend(method);
    }
    let runs_the_machine = item.has_transitions_off
        || methods.iter().chain(&rejected).any(|method: &Method| method.role.takes_context());
    let header = item.header;
    let mut plan = Plan {
        machine,
        target,
        name: header.ident,
        attrs: header.attrs,
        vis: header.vis,
        generics: without_self_bounds(header.generics),
        runs_the_machine,
        methods,
        rejected,
    };
    if arguments::are_complete(&mut plan, errors) {
        arguments::use_every_parameter(&mut plan, errors);
    }
    each_hook_comes_once(&mut plan, errors);
    driven_machines_have_no_transitions(&mut plan, errors);
    plan
}

fn method(function: &Function, machine: &Summary, errors: &mut Errors) -> Option<Method> {
    let (errors_before, sig) = (errors.count(), &function.sig);
    let (role, passes_interrupts) = marks::role(&function.attrs, sig, errors);
    let params = params(sig, errors);
    let receiver = receiver(sig);
    if role == Role::Skip || (role == Role::Top && receiver.is_none()) {
        shape::nothing_is_filled_in(&params, errors);
        return None;
    }

    let written = match &sig.output {
        ReturnType::Type(_, ty) => Some(&**ty),
        ReturnType::Default => None,
    };
    let future = written.filter(|_| sig.asyncness.is_none());
    // The top state's boxed future needs no help: it has one type, and is simply handed on.
    let boxed = || future.filter(|_| role != Role::Top).and_then(boxed_future_output);
    let awaited = future.and_then(future_output).or_else(boxed);
    let future_bounds =
        future.filter(|_| role == Role::Top && awaited.is_some()).map(borrow_bounds);
    let has_receiver = receiver.is_some();
    let mut method = Method {
        role,
        passes_interrupts,
        attrs: function.attrs.clone(),
        name: sig.ident.clone(),
        generics: without_self_bounds(sig.generics.clone()),
        receiver: receiver.unwrap_or(Receiver { lifetime: None, is_mutable: true }),
        params,
        is_async: sig.asyncness.is_some() || (awaited.is_some() && future_bounds.is_none()),
        future_bounds,
        output: awaited.or(written).filter(|ty| !is_unit(ty)).cloned(),
        has_abi: sig.abi.is_some(),
        is_fallible: false,
    };
    // A mark that was misread says little about the shape that the user had in mind.
    let shape_errors =
        if errors.count() == errors_before { &mut *errors } else { &mut Errors::default() };
    let is_usable = shape::check(&mut method, sig, has_receiver, machine, shape_errors);
    is_usable.then_some(method)
}

/// The lifetimes and the `use<..>` among the bounds of an `impl Trait`.
fn borrow_bounds(ty: &Type) -> Vec<TypeParamBound> {
    let Type::ImplTrait(opaque) = peel(ty) else { return Vec::new() };
    let kept = opaque.bounds.iter().cloned().filter_map(|mut bound| {
        match &mut bound {
            TypeParamBound::Lifetime(_) => {}
            TypeParamBound::PreciseCapture(captures) => {
                retain(&mut captures.params, &|param| !Names::of(param).contains("Self"));
            }
            _ => return None,
        }
        Some(bound)
    });
    kept.to_vec()
}

fn receiver(sig: &Signature) -> Option<Receiver> {
    let (lifetime, mutability) = match &sig.receiver()?.kind {
        ReceiverKind::Reference(_, lifetime, mutability) => (lifetime, mutability),
        ReceiverKind::Typed(_, ty) => match peel(ty) {
            Type::Reference(it) if is_self(&it.elem) => (&it.lifetime, &it.mutability),
            _ => return None,
        },
        _ => return None,
    };
    Some(Receiver { lifetime: lifetime.clone(), is_mutable: mutability.is_some() })
}

fn params(sig: &Signature, errors: &mut Errors) -> Vec<Param> {
    let typed = || {
        sig.inputs.iter().filter_map(|input| match input {
            FnArg::Typed(param) => Some(param),
            FnArg::Receiver(_) => None,
        })
    };
    let patterns = typed().map(|param| &param.pat);
    let mut taken = Names::of(quote!(#(#patterns),*));
    let params = typed().zip(1..).map(|(param, position): (_, usize)| {
        let name = match &*param.pat {
            Pat::Ident(it) if is_binding(&it.ident, &param.ty) => {
                without_underscore(&it.ident, &taken)
            }
            pattern => relocated(&taken.fresh(&format!("arg{position}")), pattern.span()),
        };
        taken.insert(&name);
        let (pattern, ty) = (&param.pat, &param.ty);
        Param {
            source: marks::source(param, errors),
            allows: allows(&param.attrs),
            name,
            ty: Type::clone(ty),
            written: quote!(#pattern: #ty),
        }
    });
    params.to_vec()
}

/// Otherwise it may be a unit struct or a constant, which would not pass the argument on as it came.
fn is_binding(name: &Ident, ty: &Type) -> bool {
    let mut referent = peel(ty);
    while let Type::Reference(reference) = referent {
        referent = peel(&reference.elem);
    }
    let name = text(name);
    !name.starts_with(char::is_uppercase) && !is_named(referent, &name)
}

/// A default method's `_cx` is unused there, but not in the stack's method.
fn without_underscore(name: &Ident, taken: &Names) -> Ident {
    let spelling = text(name);
    let bare = spelling.trim_start_matches('_');
    if bare == spelling {
        return name.clone();
    }
    // `gen` is a keyword in some editions.
    let is_usable = |it: &&str| it.starts_with(char::is_lowercase) && *it != "gen";
    let plain = Some(bare).filter(is_usable).filter(|it| syn::parse_str::<Ident>(it).is_ok());
    let mut new = taken.fresh(&plain.map_or_else(|| format!("the_{bare}"), str::to_owned));
    new.set_span(name.span());
    new
}

/// `Self` would be the stack there. The compiler still checks these bounds for each state.
fn without_self_bounds(mut generics: syn::Generics) -> syn::Generics {
    if let Some(clause) = &mut generics.where_clause {
        retain(&mut clause.predicates, &|predicate| match predicate {
            WherePredicate::Type(it) => !Names::of(&it.bounded_ty).contains("Self"),
            _ => true,
        });
    }
    generics
}

fn each_hook_comes_once(plan: &mut Plan, errors: &mut Errors) {
    let mut seen: Vec<(Role, Ident)> = Vec::new();
    plan.methods.retain(|method| {
        if let Some((role, first)) = seen.iter().find(|(role, _)| *role == method.role) {
            let message = format!(
                "`{first}` is the `#[{}]` hook already: mark `{}` with `#[skip]`, and call it from there",
                role.mark(),
                method.name
            );
            errors.add(&method.name, message);
            return false;
        }
        if matches!(method.role, Role::Hook(_)) {
            seen.push((method.role, method.name.clone()));
        }
        true
    });
}

fn driven_machines_have_no_transitions(plan: &mut Plan, errors: &mut Errors) {
    if !plan.machine.is_driven {
        return;
    }
    plan.runs_the_machine = false;
    if let Some(method) = plan.methods.iter().find(|method| method.role.takes_context()) {
        let message = format!(
            "`{}` is `driven`, so no trait holds its transitions or hooks: remove `driven` from the \
             enum, or call `stack.drive(..)` in place of `{}`",
            plan.machine.name, method.name
        );
        errors.add(&method.name, message);
        plan.rejected.append(&mut plan.methods);
    }
}
