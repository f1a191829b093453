//! The rules for calls and scripts.

use quote::ToTokens;

use crate::errors::Errors;
use crate::gather::Gather;
use crate::machine::model::{Link, LinkKind, Machine, State};
use crate::syntax::tokens::pretty;

pub fn of_machine(machine: &Machine, errors: &mut Errors) {
    if !machine.states.iter().any(State::is_caller) {
        return;
    }
    for state in &machine.states {
        scripts_only_run(machine, state, errors);
        scripts_are_never_uncovered(machine, state, errors);
        for (link, target) in state.calls() {
            is_answered_in_one_way(machine, state, link, target, errors);
        }
    }
}

/// The other rules would see the same mistake again.
fn report(errors: &mut Errors, at: &dyn ToTokens, message: String) {
    if !errors.has_gaps() {
        errors.add(at, message);
    }
    errors.mark_gap();
}

fn scripts_only_run(machine: &Machine, script: &State, errors: &mut Errors) {
    let options = &script.options;
    if !script.is_script() {
        return;
    }
    let unfit = [
        (options.overlay.as_ref(), "is never drawn: remove `overlay`"),
        (
            options.interrupt.as_ref(),
            "cannot be an interrupt: remove `interrupt`, and let one call it",
        ),
        (
            options.guard.as_ref(),
            "cannot object to leaving: put the guard on the state that it calls",
        ),
        (options.cancel.as_ref().map(|it| &it.token), "never goes back: remove `cancel`"),
        (
            options.receives.as_ref().map(|it| &it.token),
            "gets results only from its calls: remove `receives`",
        ),
        (
            options.initial.as_ref().filter(|_| machine.options.inner.is_some()),
            "needs a context to start, and `Nested::new` has none: start in another state, which calls this one",
        ),
    ];
    for (token, problem) in unfit {
        if let Some(token) = token {
            report(errors, token, format!("`{script}` is a script, so it {problem}"));
        }
    }
    if let Some((link, _)) = script.links().find(|(link, _)| link.kind == LinkKind::Push) {
        let message = format!(
            "`{script}` is a script, so it would have nothing to do after a push: write `call({})`",
            pretty(&link.written)
        );
        report(errors, &link.written, message);
    }
}

fn scripts_are_never_uncovered(machine: &Machine, state: &State, errors: &mut Errors) {
    let over =
        state.options.over.iter().map(|link| (link, "name the state that calls it in `over`"));
    let links = state.options.links.iter().filter_map(|link| match link.kind {
        LinkKind::PopTo => {
            Some((link, "pop with a result that tells it so, or name a state below it"))
        }
        LinkKind::Guard => Some((link, "ask an ordinary state, which may call it")),
        _ => None,
    });
    for (link, fix) in links.chain(over).to_vec() {
        if let Some(script) = link.target.map(|it| &machine.states[it]).filter(|it| it.is_script())
        {
            report(
                errors,
                &link.written,
                format!("`{script}` is a script, which is never on top: {fix}"),
            );
        }
    }
}

/// The state above a caller tells by itself whether it was called, and what its result is.
fn is_answered_in_one_way(
    machine: &Machine,
    caller: &State,
    link: &Link,
    target: usize,
    errors: &mut Errors,
) {
    let called = &machine.states[target];
    if called.options.at_most.is_some() {
        let message = format!(
            "`{called}` has `at_most`, and a call cannot be refused: remove that, or write `push({called})`"
        );
        report(errors, &link.written, message);
    }
    let pushes = caller.links().filter(|(link, _)| link.kind == LinkKind::Push);
    let pushed = machine.with_replacements(pushes.map(|(_, it)| it).to_vec());
    let result = |state: &State| state.options.returns.as_ref().map(|it| pretty(&it.value));
    for index in machine.with_replacements(vec![target]) {
        let above = &machine.states[index];
        let subject = match index == target {
            true => format!("`{above}`"),
            false => format!("`{above}` can replace `{called}`, and"),
        };
        let problem = if above.options.interrupt.is_some() {
            "is an interrupt, which would float away from its caller: remove its `interrupt`"
                .to_owned()
        } else if pushed.contains(&index) {
            format!(
                "can also come above `{caller}` by a push, with no call to answer: reach it in one of the two ways only"
            )
        } else if result(above) != result(called) {
            match result(called) {
                Some(result) => {
                    format!("so must answer the same call: give it `returns = {result}`")
                }
                None => "so must answer the same call: remove its `returns`".to_owned(),
            }
        } else {
            continue;
        };
        report(errors, &link.written, format!("{subject} {problem}"));
    }
}
