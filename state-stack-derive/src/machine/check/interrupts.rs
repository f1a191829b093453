//! The rules for interrupts.

use crate::errors::Errors;
use crate::graph::Graph;
use crate::machine::model::{LinkKind, Machine, State, Valued};
use crate::syntax::tokens::pretty;

pub fn of_state(machine: &Machine, state: &State, errors: &mut Errors) {
    keep_depth_bounded(state, errors);
    are_over_another_state(machine, state, errors);
    only_they_are_transient(state, errors);
}

fn keep_depth_bounded(state: &State, errors: &mut Errors) {
    if state.options.interrupt.is_none() {
        return;
    }
    if let Some((link, _)) = state.links().find(|(link, _)| link.kind == LinkKind::Replace) {
        let target = pretty(&link.written);
        let message = format!(
            "`{state}` is an interrupt, so it may not be replaced: after `{state} -replace-> \
             {target}` it could interrupt again, without end. Use `push({target})` or \
             `reset({target})`"
        );
        errors.add(&link.written, message);
    }
}

fn are_over_another_state(machine: &Machine, state: &State, errors: &mut Errors) {
    let Some(base) = &state.options.over else { return };
    if base.target.is_some_and(|target| machine.states[target].name == state.name) {
        let message = format!(
            "`{state}` could never be the first of its kind on the stack, so it would always be refused: \
             name another state in `over`"
        );
        errors.add(&base.written, message);
        errors.mark_gap();
    }
}

fn only_they_are_transient(state: &State, errors: &mut Errors) {
    if let (Some(token), None, false) =
        (&state.options.transient, &state.options.interrupt, errors.has_gaps())
    {
        let message = format!(
            "`{state}` is no interrupt, so it leaves with any move beneath it already: remove \
             `transient`, or add `interrupt`"
        );
        errors.add(token, message);
    }
}

/// The result of an interrupt goes to the state that it is over, so there must be just one.
pub fn results_have_one_receiver(machine: &Machine, graph: &Graph, errors: &mut Errors) {
    for (index, state) in machine.states.iter().enumerate() {
        let (Some(_), Some(Valued { token, .. })) =
            (&state.options.interrupt, &state.options.returns)
        else {
            continue;
        };
        let Some(over) = &state.options.over else {
            let message = format!(
                "`{state}` is an interrupt, so it can sit on any state, and none of them asked for a \
                 result: name the one that gets it with `interrupt(over = State)`, or remove `returns`"
            );
            errors.add(token, message);
            continue;
        };
        let Some(base) = over.target.filter(|_| !errors.has_gaps()) else { continue };
        let receiver = &machine.states[base];
        let enters = |kind| !matches!(kind, LinkKind::PopTo | LinkKind::Within);
        let mut links = machine.states.iter().flat_map(State::links);
        let problem = format!(
            "the result of `{state}` goes to `{receiver}`, so it must come as an interrupt"
        );
        if let Some((link, _)) = links.find(|(link, target)| *target == index && enters(link.kind))
        {
            errors.add(
                &link.written,
                format!("{problem}: remove this edge, and use `Next::interrupt`"),
            );
        } else if let Some(initial) = &state.options.initial {
            errors.add(initial, format!("{problem}: remove `initial`"));
        } else if graph.may_repeat(base) {
            let message = format!(
                "`{receiver}` can be on the stack twice, so the result of `{state}` could go to the \
                 wrong one: give `{receiver}` the option `at_most = 1`"
            );
            errors.add(&over.written, message);
        }
    }
}
