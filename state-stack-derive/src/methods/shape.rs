//! The rules for one method's signature, one function each.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Safety, Signature, Type};

use crate::errors::Errors;
use crate::methods::model::{Method, Param, Role, Source};
use crate::methods::next_type::{is_next, with_status};
use crate::summary::Summary;
use crate::syntax::generics::explicit_arguments;
use crate::syntax::tokens::{Names, pretty, text};
use crate::syntax::types::{
    BUILT_IN, behind_mut, is_named, is_self, is_unit, last_segment, peel, type_arguments,
};

struct Mistake(TokenStream, String);

type Verdict = Result<(), Mistake>;

fn mistake(at: impl ToTokens, message: String) -> Verdict {
    Err(Mistake(at.into_token_stream(), message))
}

/// Reports what is wrong with the method, and returns whether the stack can still offer it.
pub fn check(
    method: &mut Method,
    sig: &Signature,
    has_receiver: bool,
    machine: &Summary,
    errors: &mut Errors,
) -> bool {
    let mut holds =
        |verdict: Verdict| verdict.map_err(|Mistake(at, text)| errors.add(at, text)).is_ok();
    let was_marked = holds(next_needs_a_mark(method));
    let is_usable = holds(name_is_free(method).and_then(|()| can_be_forwarded(method, sig)));
    if !was_marked || !is_usable {
        return is_usable;
    }
    let expected = expected_shape(method, machine);
    if holds(takes_self_by_reference(method, sig, has_receiver, &expected)) {
        holds(context_comes_first(method, machine, &expected));
    }
    holds(match method.role {
        Role::Transition | Role::Bubble => returns_next(method, machine, &expected),
        Role::Visible | Role::All => returns_unit_or_result(method, &expected),
        Role::Hook(_) => hook_is_plain(method, sig, machine, &expected),
        Role::Top | Role::Skip => Ok(()),
    });
    holds(awaits_in_an_async_machine(method, machine));
    for param in &method.params {
        holds(filled_parameter_fits(method, param));
    }
    true
}

pub fn nothing_is_filled_in(params: &[Param], errors: &mut Errors) {
    for param in params.iter().filter(|param| param.source != Source::Caller) {
        let message = "the stack does not call this method, so it cannot fill this in: remove the parameter's mark";
        errors.add(&param.written, message);
    }
}

/// The signature that a marked method should have.
fn expected_shape(method: &Method, machine: &Summary) -> String {
    let context = machine.context.as_ref().filter(|_| method.role.takes_context());
    let context = context.map(|ty| format!(", cx: &mut {}", pretty(ty))).unwrap_or_default();
    let next = if method.role == Role::Bubble { "Option<Next<Self>>" } else { "Next<Self>" };
    let rest = match (method.role, &machine.error) {
        (Role::Hook(_), _) => ")".to_owned(),
        (Role::Visible | Role::All, _) => ", ..)".to_owned(),
        (_, Some(error)) => format!(", ..) -> Result<{next}, {}>", pretty(error)),
        (_, None) => format!(", ..) -> {next}"),
    };
    let receiver = if method.role.is_layered() { "&self" } else { "&mut self" };
    format!("`fn {}({receiver}{context}{rest}`", method.name)
}

fn is_optional_next(ty: &Type) -> bool {
    is_named(ty, "Option") && type_arguments(ty).any(is_next)
}

/// Any path but these may be an alias of `Result`.
fn may_be_result(ty: &Type) -> bool {
    let mut known = BUILT_IN.iter().chain(&["Poll", "Next", "Status", "Self"]);
    last_segment(ty).is_some_and(|last| known.all(|name| last.ident != name))
}

/// The kind of transition that returns `ty`, and whether it is fallible.
fn transition_returning(ty: &Type) -> Option<(Role, bool)> {
    let plain = |ty| {
        is_next(ty).then_some(Role::Transition).or(is_optional_next(ty).then_some(Role::Bubble))
    };
    let fallible = || type_arguments(ty).find_map(plain).filter(|_| may_be_result(ty));
    plain(ty).map(|role| (role, false)).or_else(|| fallible().map(|role| (role, true)))
}

fn next_needs_a_mark(method: &mut Method) -> Verdict {
    let returned = method.output.as_ref().and_then(transition_returning);
    let (Role::Top, Some((role, _))) = (method.role, returned) else { return Ok(()) };
    method.role = role;
    method.is_async |= method.future_bounds.take().is_some();
    let message = format!(
        "`{}` returns a `Next` that nothing would apply: mark it `#[{}]`, or `#[skip]` if it is a helper",
        method.name,
        role.mark()
    );
    mistake(&method.name, message)
}

fn name_is_free(method: &Method) -> Verdict {
    let name = text(&method.name);
    if matches!(method.role, Role::Hook(_)) || !matches!(name.as_str(), "new" | "from_states") {
        return Ok(());
    }
    mistake(
        &method.name,
        format!("the stack has its own `{name}`: rename this method, or mark it `#[skip]`"),
    )
}

fn can_be_forwarded(method: &Method, sig: &Signature) -> Verdict {
    let fix = match method.role {
        Role::Top => "or mark the method `#[skip]`".to_owned(),
        role => format!("or replace `#[{}]` with `#[skip]`", role.mark()),
    };
    if let Safety::Unsafe(token) = &sig.safety {
        return mistake(
            token,
            format!("the stack has no unsafe code to call this with: make it safe, {fix}"),
        );
    }
    // The other roles have rules of their own for what they return.
    let output = method.output.as_ref().filter(|_| method.role == Role::Top);
    if let Some(ty) = output.filter(|ty| Names::of(ty).contains("impl")) {
        let problem =
            "each state could return a different type here, and the stack's method needs one";
        return mistake(ty, format!("{problem}: return a concrete type, {fix}"));
    }
    let passed = method.params.iter().filter(|it| it.source == Source::Caller).map(|it| &it.ty);
    let has_self = |tokens: &dyn ToTokens| Names::of(tokens).contains("Self");
    let besides_next = |ty| with_status(ty, &TokenStream::new()).filter(|rest| has_self(rest));
    let in_error = method.output.as_ref().filter(|ty| besides_next(ty).is_some());
    let problem = "`Self` is a different type for each state, and the stack's method needs one";
    let message = format!("{problem}: use a type that all states share, {fix}");
    let (generics, bounds) = (&method.generics, &method.generics.where_clause);
    match passed.chain(output).chain(in_error).find(|ty| has_self(ty)) {
        Some(ty) if is_named(ty, "Below") => {
            mistake(ty, "mark this parameter `#[below]`, so that the stack fills it in".to_owned())
        }
        Some(ty) => mistake(ty, message),
        None if has_self(generics) => mistake(generics, message),
        None if has_self(bounds) => mistake(bounds, message),
        None => Ok(()),
    }
}

fn takes_self_by_reference(
    method: &Method,
    sig: &Signature,
    has_receiver: bool,
    expected: &str,
) -> Verdict {
    if has_receiver {
        return Ok(());
    }
    let at =
        sig.receiver().map_or_else(|| method.name.to_token_stream(), ToTokens::to_token_stream);
    let problem = "the state stays on the stack, so this method must borrow `self`";
    mistake(at, format!("{problem}: expected {expected}"))
}

fn context_comes_first(method: &Method, machine: &Summary, expected: &str) -> Verdict {
    if machine.context.is_none() || !method.role.takes_context() {
        return Ok(());
    }
    let at = match method.params.first() {
        Some(first) if first.source == Source::Caller && behind_mut(&first.ty).is_some() => {
            return Ok(());
        }
        Some(first) => first.written.clone(),
        None => method.name.to_token_stream(),
    };
    let problem =
        format!("`{}` must take the context of `{}` right after `self`", method.name, machine.name);
    mistake(at, format!("{problem}: expected {expected}"))
}

fn output_or_name(method: &Method) -> TokenStream {
    method.output.as_ref().map_or_else(|| method.name.to_token_stream(), ToTokens::to_token_stream)
}

fn returns_next(method: &mut Method, machine: &Summary, expected: &str) -> Verdict {
    let (name, at) = (&method.name, output_or_name(method));
    let message = match method.output.as_ref().and_then(transition_returning) {
        Some((role, is_fallible)) if role == method.role => {
            method.is_fallible = is_fallible;
            if is_fallible || machine.error.is_none() {
                return Ok(());
            }
            format!(
                "`{}` has an `error`, so `on_return` can fail inside `{name}`: expected {expected}",
                machine.name
            )
        }
        Some((Role::Bubble, _)) => format!(
            "only a bubbling method returns an `Option`: mark `{name}` `#[transition(bubble)]`, or \
             make it {expected}"
        ),
        Some(_) => format!(
            "`{name}` bubbles, so it returns `None` to pass the call down: expected {expected}"
        ),
        None => format!(
            "a transition method returns `Next<Self>`, written out, or a `Result` of it: expected {expected}"
        ),
    };
    mistake(at, message)
}

fn awaits_in_an_async_machine(method: &Method, machine: &Summary) -> Verdict {
    if !machine.is_async || !method.role.is_transition() || method.is_async {
        return Ok(());
    }
    let (name, machine) = (&method.name, &machine.name);
    mistake(
        name,
        format!(
            "`{machine}` is `async`, so `on_return` can await inside `{name}`: write `async fn {name}`"
        ),
    )
}

fn returns_unit_or_result(method: &mut Method, expected: &str) -> Verdict {
    let Some(output) = &method.output else { return Ok(()) };
    let holds_a_value =
        is_named(output, "Result") && type_arguments(output).next().is_some_and(|it| !is_unit(it));
    method.is_fallible = may_be_result(output) && !holds_a_value;
    if method.is_fallible {
        return Ok(());
    }
    let message = format!(
        "`#[{}]` calls several states, so there is no one value to return: expected {expected}, with \
         no return type or `Result<(), E>`; collect values through a `&mut` argument",
        method.role.mark()
    );
    mistake(output, message)
}

fn hook_is_plain(method: &Method, sig: &Signature, machine: &Summary, expected: &str) -> Verdict {
    let mut extra = method.params.iter().skip(usize::from(machine.context.is_some()));
    let extra = extra.find(|param| param.source == Source::Caller);
    let (at, problem) = if method.is_async {
        (
            sig.asyncness.map_or_else(|| sig.output.to_token_stream(), |it| quote!(#it)),
            "cannot await",
        )
    } else if let Some(output) = &method.output {
        (output.to_token_stream(), "cannot fail, transition or return anything")
    } else if has_parameters_beyond_the_context(method, machine) {
        (method.generics.to_token_stream(), "cannot be generic")
    } else if let Some(extra) = extra {
        let has_context = machine.context.is_some();
        (
            extra.written.clone(),
            if has_context {
                "takes only the context and `#[below]`"
            } else {
                "takes no arguments but `#[below]`, unless the enum has a `context`"
            },
        )
    } else {
        return Ok(());
    };
    let moves = method.output.as_ref().is_some_and(|output| Names::of(output).contains("Next"));
    let instead =
        if moves { ". To move on after a dialog, use `returns` and `on_return`" } else { "" };
    mistake(at, format!("a hook {problem}: expected {expected}{instead}"))
}

/// A hook may name what the enum's context leaves open with `impl Trait`.
fn has_parameters_beyond_the_context(method: &Method, machine: &Summary) -> bool {
    let is_open = machine.context.as_ref().is_some_and(|ty| Names::of(ty).contains("impl"));
    let in_context = Names::of(method.params.first().filter(|_| is_open).map(|it| &it.ty));
    explicit_arguments(&method.generics).iter().any(|name| !in_context.contains(&name.to_string()))
}

fn filled_parameter_fits(method: &Method, param: &Param) -> Verdict {
    let is_path = matches!(peel(&param.ty), Type::Path(_));
    let message = match param.source {
        Source::Layer if !method.role.is_layered() => {
            "only `#[visible]` and `#[all]` methods get a `#[layer]`: mark the method so, or remove this parameter"
        }
        Source::Layer if !is_path || !may_be_result(&param.ty) => {
            "expected `#[layer] layer: Layer`: use that type"
        }
        Source::Below if !method.receiver.is_mutable => {
            "`#[below]` lends the states underneath mutably: make the method take `&mut self`"
        }
        Source::Below
            if !is_named(&param.ty, "Below")
                || !type_arguments(&param.ty).next().is_some_and(is_self) =>
        {
            "expected `#[below] below: Below<'_, Self>`: use that type"
        }
        _ => return Ok(()),
    };
    mistake(&param.written, message.to_owned())
}
