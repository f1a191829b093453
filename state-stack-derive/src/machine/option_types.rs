//! The rules for the types in options. Generated code repeats these, and rustc would report a
//! mistake in one at each repetition.

use quote::{ToTokens, quote};
use syn::{Generics, Type, TypeReference};

use crate::errors::Errors;
use crate::machine::model::Machine;
use crate::syntax::generics::foreign_lifetimes;
use crate::syntax::tokens::{Names, pretty, rename_lifetimes};
use crate::syntax::types::{is_named, peel, walk_mut};

/// Reports each mistake, and leaves a type that causes no other error in its place.
pub fn mend(machine: &mut Machine, errors: &mut Errors) {
    let (options, generics) = (&mut machine.options, &machine.generics);
    if let Some(context) = &mut options.context {
        is_concrete(context, "context", "a type, an `impl Trait` or a `dyn Trait`", errors);
        context_lifetimes_are_declared(context, generics, errors);
    }
    let mut lasting = vec![("error", options.error.as_mut()), ("output", options.output.as_mut())];
    for options in machine.states.iter_mut().map(|state| &mut state.options) {
        lasting.push(("returns", options.returns.as_mut().map(|it| &mut it.value)));
        lasting.push(("receives", options.receives.as_mut().map(|it| &mut it.value)));
    }
    for (option, ty) in lasting.into_iter().filter_map(|(option, ty)| Some((option, ty?))) {
        is_concrete(ty, option, "a type, or a `Box<dyn Trait>`", errors);
        is_sized(ty, option, errors);
        outlives_the_state(ty, option, generics, errors);
    }
}

/// The same error once more, in a type: rustc prints it once, and lets that type fit anywhere.
fn reject(ty: &mut Type, message: String, errors: &mut Errors) {
    let error = syn::Error::new_spanned(&ty, message);
    let report = error.to_compile_error();
    *ty = Type::Verbatim(quote!([(); #report]));
    errors.push(error);
    errors.mark_gap();
}

fn is_concrete(ty: &mut Type, option: &str, instead: &str, errors: &mut Errors) {
    let mut is_open = false;
    walk_mut(ty, &mut |ty| {
        is_open |= matches!(ty, Type::Infer(_))
            || (option != "context" && matches!(ty, Type::ImplTrait(_)));
    });
    if is_open {
        let message = format!("nothing could infer the type in `{option}`: name {instead}");
        reject(ty, message, errors);
    }
}

fn is_sized(ty: &mut Type, option: &str, errors: &mut Errors) {
    let sized = match peel(ty) {
        Type::Slice(slice) => format!("Vec<{}>", pretty(&slice.elem)),
        Type::TraitObject(object) => format!("Box<{}>", pretty(object)),
        ty if is_named(ty, "str") => "String".to_owned(),
        _ => return,
    };
    let message =
        format!("this is passed by value, so it needs a size: write `{option} = {sized}`");
    reject(ty, message, errors);
}

fn context_lifetimes_are_declared(ty: &mut Type, generics: &Generics, errors: &mut Errors) {
    let undeclared = foreign_lifetimes(&*ty, generics);
    let Some(first) = undeclared.first() else { return };
    let elided = Type::Verbatim(rename_lifetimes(&*ty, &undeclared, "_"));
    let message = format!(
        "the enum has no lifetime `'{first}`, and the context needs none from it: write \
         `context = {}`",
        pretty(&elided)
    );
    errors.add(&*ty, message);
    *ty = syn::parse2(elided.to_token_stream()).unwrap_or(elided);
}

fn outlives_the_state(ty: &mut Type, option: &str, generics: &Generics, errors: &mut Errors) {
    let (mut lasting, names) = (ty.clone(), Names::of(&*ty));
    let mut borrowed = foreign_lifetimes(&*ty, generics);
    // Within a function type, elided lifetimes are the function's own.
    if !["fn", "Fn", "FnMut", "FnOnce", "AsyncFn", "AsyncFnMut", "AsyncFnOnce"]
        .iter()
        .any(|name| names.contains(name))
    {
        borrowed.push("_".to_owned());
        walk_mut(&mut lasting, &mut |ty| {
            if let Type::Reference(TypeReference { lifetime: lifetime @ None, .. }) = ty {
                *lifetime = Some(syn::parse_quote!('static));
            }
        });
    }
    let lasting = rename_lifetimes(lasting, &borrowed, "static");
    if pretty(&lasting) != pretty(&*ty) {
        let fix =
            format!("write `{option} = {}`, or use a type that owns its data", pretty(&lasting));
        errors.add(&*ty, format!("this outlives the state, so it cannot borrow from it: {fix}"));
        *ty = Type::Verbatim(lasting);
    }
}
