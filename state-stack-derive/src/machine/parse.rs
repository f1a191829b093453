//! Tokens to model.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{Attribute, Fields, ItemEnum, Meta, Type, TypeReference, Variant};

use super::model::{Derive, Link, LinkKind, Machine, MachineOptions, Origin, State, StateOptions};
use crate::errors::Errors;
use crate::syntax::attrs::{Attr, Cfg, flatten};
use crate::syntax::enums::salvage;
use crate::syntax::generics::{Split, only_used};
use crate::syntax::options::{Reader, Vocabulary, read_options};
use crate::syntax::tokens::{
    Names, edit_strings, parenthesize_fragments, pretty, replace_self_type, text,
};
use crate::syntax::types::{behind_mut, is_named, last_segment, peel, type_arguments, walk_mut};

pub const MACHINE_OPTIONS: Vocabulary = Vocabulary {
    forms: &["context = Type", "error = Type", "heap", "observe = function", "crate = path"],
    place: "`#[state_machine(..)]` on the enum",
};

const STATE_OPTIONS: Vocabulary = Vocabulary {
    forms: &[
        "initial",
        "push(StateA, StateB)",
        "replace(StateA, StateB)",
        "reset(StateA, StateB)",
        "pop_to(StateA, StateB)",
        "returns = Type",
        "cancel = value",
        "within(StateA, StateB)",
        "overlay",
        "interrupt",
        "type = Name",
        "shared",
    ],
    place: "`#[state(..)]` on a variant",
};

const KNOWN_ATTRIBUTES: &[&str] = &[
    "state",
    "state_machine",
    "derive",
    "default",
    "serde",
    "doc",
    "cfg",
    "allow",
    "expect",
    "warn",
    "deny",
    "forbid",
    "deprecated",
    "non_exhaustive",
];

pub fn machine(
    options: TokenStream,
    item: TokenStream,
    errors: &mut Errors,
) -> syn::Result<Machine> {
    let (item, names) = (parenthesize_fragments(item.clone()), Names::of(quote!(#options #item)));
    let (item, is_whole) = match syn::parse2(item.clone()) {
        Ok(item) => (item, true),
        Err(error) => {
            let Some(item) = salvage(item) else { return Err(error) };
            errors.push(error);
            (item, false)
        }
    };
    let ItemEnum { attrs, vis, enum_token, ident, generics, brace_token, variants } = item;
    let (mut attrs, derives) = split_derives(flatten(&attrs));
    let mut machine = Machine {
        attrs: Vec::new(),
        derives,
        vis,
        enum_token,
        name: ident,
        generics,
        brace: brace_token,
        options: MachineOptions::default(),
        states: Vec::new(),
        names,
        is_complete: is_whole,
        guessed_targets: Vec::new(),
    };
    machine.is_complete &=
        read_options(options, &MACHINE_OPTIONS, &STATE_OPTIONS, errors, |option| {
            machine_option(option, &mut machine.options)
        });
    attrs.retain(|attr| {
        if attr.is("state") {
            errors.add(&attr.attribute, "`#[state(..)]` goes on a variant: move it to one");
            machine.is_complete = false;
        }
        !attr.is("state")
    });
    machine.attrs = attrs;
    for variant in variants {
        let state = state(variant, &mut machine, errors);
        machine.states.push(state);
    }
    Ok(machine)
}

fn machine_option(mut option: Reader, options: &mut MachineOptions) -> syn::Result<()> {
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
        "error" => {
            lasting_type(&mut option).and_then(|error| option.set(&mut options.error, error))
        }
        "observe" => option.unquoted().and_then(|path| option.set(&mut options.observe, path)),
        "crate" => option.module_path().and_then(|path| option.set(&mut options.runtime, path)),
        _ => option.flag(&mut options.heap),
    }
}

fn split_derives(attrs: Vec<Attr>) -> (Vec<Attr>, Vec<Derive>) {
    let (mut others, mut derives) = (Vec::new(), Vec::new());
    for attr in attrs {
        let paths = if attr.is("derive") { attr.items() } else { Vec::new() };
        if paths.is_empty() {
            others.push(attr);
        } else {
            let derive = |meta: &Meta| Derive { attr: attr.clone(), path: meta.path().clone() };
            derives.extend(paths.iter().map(derive));
        }
    }
    (others, derives)
}

fn state(variant: Variant, machine: &mut Machine, errors: &mut Errors) -> State {
    let Variant { attrs, ident: name, mut fields, discriminant } = variant;
    let mut follows_derive = false;
    let (helper_attrs, attrs) = flatten(&attrs).into_iter().partition(|attr| {
        follows_derive |= attr.is("derive");
        follows_derive && !attr.is_any(KNOWN_ATTRIBUTES)
    });
    let (attrs, derives) = split_derives(attrs);
    let (own_attrs, mut attrs): (Vec<_>, Vec<_>) =
        attrs.into_iter().partition(|attr| attr.is_any(&["state", "state_machine"]));
    let mut options = StateOptions::default();
    for attr in own_attrs {
        machine.is_complete &= state_attribute(&attr, &name, &mut options, errors);
    }

    if let Some((_, result)) = &mut options.returns {
        name_the_enum_in(result, machine);
    }
    let field_attrs = fields.iter_mut().flat_map(|field| &mut field.attrs);

    for attribute in field_attrs.chain(attrs.iter_mut().map(|attr| &mut attr.attribute)) {
        name_the_enum_for_serde(attribute, machine);
    }

    let type_name = options.type_name.clone().unwrap_or_else(|| name.clone());
    let (origin, ty) = match own_type(&fields, &type_name) {
        Some((ty, is_boxed)) => (Origin::Own { is_boxed }, ty.to_token_stream()),
        None => {
            fields.iter_mut().for_each(|field| name_the_enum_in(&mut field.ty, machine));
            let types = fields.iter().map(|field| &field.ty);
            let generics = only_used(&machine.generics, &Names::of(quote!(#(#types)*)));
            let arguments = Split::new(&generics).arguments_and(&[]);
            (Origin::Generated(generics), quote!(#type_name #arguments))
        }
    };
    State {
        cfg: Cfg::of(&attrs),
        attrs,
        derives,
        helper_attrs,
        name,
        fields,
        discriminant: discriminant.map(|(_, value)| value),
        options,
        type_name,
        origin,
        ty,
        repeats_type: false,
    }
}

/// `Self` in a variant means the enum, and must go on meaning it in generated items.
fn name_the_enum_in(ty: &mut Type, machine: &Machine) {
    if Names::of(&*ty).contains("Self") {
        *ty = syn::parse2(replace_self_type(&*ty, &enum_path(machine)))
            .unwrap_or_else(|_| ty.clone());
    }
}

/// The same, for the functions that serde's attributes name in strings.
fn name_the_enum_for_serde(attribute: &mut Attribute, machine: &Machine) {
    let Meta::List(list) = &mut attribute.meta else { return };
    if list.path.is_ident("serde") || list.path.is_ident("cfg_attr") {
        let path = enum_path(machine);
        list.tokens = edit_strings(list.tokens.clone(), &|text| {
            Some(format!("{path}::{}", text.strip_prefix("Self::")?))
        });
    }
}

fn enum_path(machine: &Machine) -> TokenStream {
    let (name, arguments) = (&machine.name, machine.generics.split_for_impl().1);
    let turbofish = arguments.as_turbofish();
    quote!(#name #turbofish)
}

/// The type of a result or an error, which outlives the call that makes it.
fn lasting_type(option: &mut Reader) -> syn::Result<Type> {
    let written: Type = option.unquoted()?;
    let (mut ty, mut borrows) = (written.clone(), false);
    walk_mut(&mut ty, &mut |ty| {
        if let Type::Reference(TypeReference { lifetime: lifetime @ None, .. }) = ty {
            (*lifetime, borrows) = (Some(syn::parse_quote!('static)), true);
        }
    });
    // Within a function type, elided lifetimes are the function's own.
    let names = Names::of(&ty);
    if !borrows || ["Fn", "FnMut", "FnOnce"].iter().any(|name| names.contains(name)) {
        return Ok(written);
    }
    let fix =
        format!("write `{} = {}`, or use a type that owns its data", option.name, pretty(&ty));
    option
        .errors
        .add(written, format!("this outlives the state, so it cannot borrow from it: {fix}"));
    Ok(ty)
}

fn own_type<'a>(fields: &'a Fields, type_name: &Ident) -> Option<(&'a Type, bool)> {
    let Fields::Unnamed(fields) = fields else { return None };
    let ty = &fields.unnamed.first().filter(|_| fields.unnamed.len() == 1)?.ty;
    let has_name =
        |ty: &&Type| last_segment(ty).is_some_and(|it| text(&it.ident) == text(type_name));
    let boxed = type_arguments(ty).next().filter(|_| is_named(ty, "Box")).filter(has_name);
    boxed.map(|ty| (ty, true)).or(Some(ty).filter(has_name).map(|ty| (ty, false)))
}

/// Returns whether the whole attribute could be understood.
fn state_attribute(
    attr: &Attr,
    name: &Ident,
    options: &mut StateOptions,
    errors: &mut Errors,
) -> bool {
    let meta = &attr.attribute.meta;
    let Meta::List(list) = meta else {
        errors.add(meta, "give the options in parentheses, as in `#[state(initial, push(Menu))]`");
        return false;
    };
    if !attr.is("state") {
        errors.add(&list.path, "on a variant, write `#[state(..)]`");
    } else if attr.condition.is_some() {
        errors.add(
            meta,
            format!(
                "the graph is checked before `cfg` is known, so `state(..)` cannot be inside \
                 `cfg_attr`: write it plainly on `{}`, and put `#[cfg]` on the variants that are \
                 optional; edges to those go with them",
                text(name)
            ),
        );
    }
    read_options(list.tokens.clone(), &STATE_OPTIONS, &MACHINE_OPTIONS, errors, |option| {
        state_option(option, options)
    })
}

fn state_option(mut option: Reader, options: &mut StateOptions) -> syn::Result<()> {
    let token = option.token.clone();
    if let Some(kind) = LinkKind::ALL.into_iter().find(|kind| kind.option() == option.name) {
        let link = |written| Link { kind, written, target: None };
        options.links.extend(option.targets()?.into_iter().map(link));
        return Ok(());
    }
    match option.name {
        "initial" => option.flag(&mut options.initial),
        "overlay" => option.flag(&mut options.overlay),
        "interrupt" => option.flag(&mut options.interrupt),
        "shared" => option.flag(&mut options.shared),
        "returns" => {
            lasting_type(&mut option).and_then(|ty| option.set(&mut options.returns, (token, ty)))
        }
        "cancel" => {
            option.value().and_then(|value| option.set(&mut options.cancel, (token, value)))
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
