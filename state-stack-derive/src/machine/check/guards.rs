//! The rules for the question of a guard.

use crate::errors::Errors;
use crate::gather::Gather;
use crate::graph::Graph;
use crate::machine::model::{Link, LinkKind, Machine, State};
use crate::syntax::tokens::pretty;
use crate::syntax::types::is_named;

pub fn questions(machine: &Machine, graph: &Graph, errors: &mut Errors) {
    let mut seen = vec![false; machine.states.len()];
    for (link, index) in machine.states.iter().filter_map(State::question).to_vec() {
        if !errors.has_gaps() && !std::mem::replace(&mut seen[index], true) {
            returns_a_bool(link, &machine.states[index], errors);
            is_not_replaced(&machine.states[index], errors);
            can_close_at_any_time(machine, graph, index, errors);
        }
    }
}

fn returns_a_bool(link: &Link, question: &State, errors: &mut Errors) {
    let problem = format!("`{question}` is the question of a guard, so it answers yes or no");
    match &question.options.returns {
        None => {
            errors.add(&link.written, format!("{problem}: add `returns = bool` to `{question}`"))
        }
        Some(result) if is_named(&result.value, "bool") => {}
        Some(result) => errors.add(&result.value, format!("{problem}: write `returns = bool`")),
    }
}

fn is_not_replaced(question: &State, errors: &mut Errors) {
    if let Some((link, _)) = question.links().find(|(link, _)| link.kind == LinkKind::Replace) {
        let message = format!(
            "`{question}` is the question of a guard, which waits for its answer, so it may not be \
             replaced: use `push({})`",
            pretty(&link.written)
        );
        errors.add(&link.written, message);
        errors.mark_gap();
    }
}

/// A question closes with what it pushed, which must neither object nor hold up an interrupt.
fn can_close_at_any_time(machine: &Machine, graph: &Graph, index: usize, errors: &mut Errors) {
    let (question, built) = (&machine.states[index], graph.built_on(index));
    let role = |other: usize| match other == index {
        true => format!("`{question}` is the question of a guard"),
        false => format!("`{}` can be pushed on the question `{question}`", machine.states[other]),
    };
    for (other, state) in machine.states.iter().enumerate() {
        if let Some(token) = state.options.guard.as_ref().filter(|_| built.reached(other)) {
            errors
                .add(token, format!("{}, and must close unasked: remove this guard", role(other)));
            errors.mark_gap();
        }
        let Some(over) = &state.options.over else { continue };
        if let Some(base) = over.target.filter(|&base| built.reached(base)) {
            let message =
                format!("{}, and must close by itself: name another state in `over`", role(base));
            errors.add(&over.written, message);
        }
    }
}
