//! Reads the options of `#[state_machine(..)]` and `#[state(..)]`.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, LitInt, Meta, Token, Type};

use crate::errors::Errors;
use crate::gather::Gather;
use crate::machine::derive::{Derive, split_derives};
use crate::machine::model::{
    Impl, Limit, Link, LinkKind, MachineOptions, StateOptions, StatePath, Valued,
};
use crate::syntax::attrs::AttributeExt;
use crate::syntax::cfg::Conditions;
use crate::syntax::options::{Reader, read_options};
use crate::syntax::tokens::pretty;
use crate::syntax::types::{behind_mut, last_segment, peel};
use crate::vocabulary::{ON_ENUM, ON_VARIANT};

pub fn of_machine(
    tokens: TokenStream,
    conditions: &mut Conditions,
    errors: &mut Errors,
) -> MachineOptions {
    let mut options = MachineOptions::default();
    read_options(tokens, &ON_ENUM, &ON_VARIANT, errors, |option| {
        machine_option(option, &mut options, conditions)
    });
    if options.driven.is_some() {
        refuse_bevy_states(&options.on_id.derives, errors);
    }
    options
}

/// Bevy's error for a leftover `in_state` advises this derive, after which the system never runs.
fn refuse_bevy_states(derives: &[Derive], errors: &mut Errors) {
    for derive in derives.iter().filter(|it| it.name() == "States") {
        errors.add(
            &derive.path,
            "a stack never sets Bevy's `States`: remove this derive, and write `on_top` for \
             `in_state`, `OnStackEnter` for `OnEnter` and `OnStackExit` for `OnExit`",
        );
    }
}

fn machine_option(
    mut option: Reader,
    options: &mut MachineOptions,
    conditions: &mut Conditions,
) -> syn::Result<()> {
    match option.name {
        "context" => {
            let mut context: Type = option.unquoted()?;
            if let Some(referent) = behind_mut(&context).cloned() {
                let fix = format!("write `context = {}`", pretty(&referent));
                option
                    .errors
                    .add(context, format!("the context is passed as `&mut` already: {fix}"));
                context = referent;
            }
            option.set(&mut options.context, context)
        }
        "error" => option.unquoted().and_then(|ty| option.set(&mut options.error, ty)),
        "output" => option.unquoted().and_then(|ty| option.set(&mut options.output, ty)),
        "observe" => option.unquoted().and_then(|path| option.set(&mut options.observe, path)),
        "retire" => option.unquoted().and_then(|path| option.set(&mut options.retire, path)),
        "crate" => option.module_path().and_then(|path| option.set(&mut options.runtime, path)),
        "heap" => option.flag(&mut options.heap),
        "driven" => option.flag(&mut options.driven),
        "inner" => option.flag(&mut options.inner),
        "async" => option.flag(&mut options.asynchronous),
        "without" => without(option, options),
        name => {
            let attributes = match name {
                "states" => &mut options.on_states,
                "id" => &mut options.on_id,
                _ => &mut options.on_stack,
            };
            let attribute = |meta| Attribute { meta, ..syn::parse_quote!(#[any]) };
            let mut attrs = option.attributes()?.into_iter().map(attribute).to_vec();
            conditions.configure(&mut attrs);
            let (others, derives) = split_derives(attrs);
            attributes.others.extend(others);
            attributes.derives.extend(derives);
            Ok(())
        }
    }
}

fn without(mut option: Reader, options: &mut MachineOptions) -> syn::Result<()> {
    for ty in option.targets()?.into_iter().flatten() {
        match last_segment(&ty).map(|segment| segment.ident.to_string()).as_deref() {
            Some("From") => options.without.push(Impl::From),
            Some("Serialize") => options.without.push(Impl::Serialize),
            Some("Deserialize") => options.without.push(Impl::Deserialize),
            _ => option.errors.add(
                ty,
                "`without` takes `From`, for the enum, and `Serialize` and `Deserialize`, for the \
                 stack: remove this name",
            ),
        }
    }
    Ok(())
}

pub fn of_state(attrs: &[Attribute], errors: &mut Errors) -> StateOptions {
    let mut options = StateOptions::default();
    for attr in attrs {
        let Meta::List(list) = &attr.meta else {
            let fix = "give the options in parentheses, as in `#[state(initial, push(Menu))]`";
            errors.add(&attr.meta, fix);
            errors.mark_gap();
            continue;
        };
        if !attr.is("state") {
            errors.add(&list.path, "on a variant, write `#[state(..)]`");
        }
        read_options(list.tokens.clone(), &ON_VARIANT, &ON_ENUM, errors, |option| {
            state_option(option, &mut options)
        });
    }
    options
}

fn links(kind: LinkKind, mut option: Reader, options: &mut StateOptions) -> syn::Result<()> {
    let link = |kind, written| Link { kind, written, target: None };
    for states in option.targets()? {
        if states.len() == 1 {
            options.links.extend(states.into_iter().map(|state| link(kind, state)).to_vec());
        } else if LinkKind::OF_PATHS.contains(&kind) {
            let kinds = std::iter::once(kind).chain(std::iter::repeat(LinkKind::Push));
            let steps = kinds.zip(states).map(|(kind, state)| link(kind, state)).to_vec();
            options.paths.push(StatePath { kind, steps });
        } else {
            let names = states.iter().map(pretty).to_vec().join(", ");
            let message = format!(
                "only `push`, `replace` and `reset` take a path: write `{}({names})`",
                option.name
            );
            option.errors.add(quote!(#(#states)*), message);
        }
    }
    Ok(())
}

fn guard(mut option: Reader, options: &mut StateOptions) -> syn::Result<()> {
    for written in option.targets()?.into_iter().flatten() {
        if options.guard.replace(option.token.clone()).is_none() {
            options.links.push(Link { kind: LinkKind::Guard, written, target: None });
        } else {
            option.errors.add(written, "a state has one question: remove this one, and give the other a field that says what to ask");
            option.errors.mark_gap();
        }
    }
    Ok(())
}

fn interrupt(mut option: Reader, options: &mut StateOptions) -> syn::Result<()> {
    let over = |input: ParseStream| {
        let (name, _, base) =
            (input.parse::<Ident>()?, input.parse::<Token![=]>()?, input.parse()?);
        input.parse::<Option<Token![,]>>()?;
        Ok((name == "over").then_some(base))
    };
    if let Some(inside) = option.parenthesized()? {
        match over.parse2(inside) {
            Ok(Some(written)) => {
                options.over = Some(Link { kind: LinkKind::Within, written, target: None });
            }
            _ => {
                let fix = "write this option as `interrupt`, or as `interrupt(over = State)` with one state";
                option.errors.add(&option.token, fix);
                option.errors.mark_gap();
            }
        }
    }
    option.flag(&mut options.interrupt)
}

fn at_most(mut option: Reader, options: &mut StateOptions) -> syn::Result<()> {
    let written: LitInt = option.value()?;
    let count = match written.base10_parse::<u32>() {
        Ok(count @ 1..) => count as usize,
        Ok(0) => {
            let message = "a state with `at_most = 0` could never be entered: write 1 or more, or remove the state";
            return Err(syn::Error::new_spanned(written, message));
        }
        Err(_) => {
            let message = "`at_most` counts from 1 to 4,294,967,295: write a number in that range";
            return Err(syn::Error::new_spanned(written, message));
        }
    };
    option.set(&mut options.at_most, Limit { written, count })
}

fn state_option(mut option: Reader, options: &mut StateOptions) -> syn::Result<()> {
    if option.name == "guard" {
        return guard(option, options);
    }
    if let Some(kind) = LinkKind::ALL.into_iter().find(|kind| kind.option() == option.name) {
        return links(kind, option, options);
    }
    let token = option.token.clone();
    match option.name {
        "initial" => option.flag(&mut options.initial),
        "overlay" => option.flag(&mut options.overlay),
        "interrupt" => interrupt(option, options),
        "transient" => option.flag(&mut options.transient),
        "nested" => option.value().map(|field| options.nested.push(field)),
        "at_most" => at_most(option, options),
        "script" => option.flag(&mut options.script),
        "shared" => option.flag(&mut options.shared),
        "returns" => {
            let value = option.unquoted()?;
            option.set(&mut options.returns, Valued { token, value })
        }
        "receives" => {
            let value = option.unquoted()?;
            option.set(&mut options.receives, Valued { token, value })
        }
        "cancel" => {
            let value = option.value()?;
            option.set(&mut options.cancel, Valued { token, value })
        }
        _ => {
            let ty: Type = option.unquoted()?;
            let is_plain = matches!(peel(&ty), Type::Path(it) if it.path.get_ident().is_some());
            let name = last_segment(&ty).map(|segment| segment.ident.clone());
            let Some(name) = name.filter(|name| syn::parse2::<Ident>(quote!(#name)).is_ok()) else {
                return Err(syn::Error::new_spanned(ty, "write this option as `type = Name`"));
            };
            if !is_plain {
                let message = format!(
                    "`type` takes a bare name: write `type = {name}`, and the whole type in the variant"
                );
                option.errors.add(ty, message);
            }
            option.set(&mut options.type_name, name)
        }
    }
}
