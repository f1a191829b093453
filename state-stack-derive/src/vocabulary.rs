//! The options that each attribute takes. The runtime lists them again for editors, in
//! `private/options.rs`.

use crate::syntax::options::Vocabulary;

pub const ON_ENUM: Vocabulary = Vocabulary {
    forms: &[
        "context = Type",
        "error = Type",
        "output = Type",
        "heap",
        "driven",
        "inner",
        "async",
        "observe = function",
        "retire = function",
        "states(derive(..))",
        "id(derive(..))",
        "stack(derive(..))",
        "without(From)",
        "crate = path",
    ],
    place: "`#[state_machine(..)]` on the enum",
};

pub const ON_VARIANT: Vocabulary = Vocabulary {
    forms: &[
        "initial",
        "push(StateA, StateB)",
        "call(StateA, StateB)",
        "script",
        "replace(StateA, StateB)",
        "reset(StateA, StateB)",
        "pop_to(StateA, StateB)",
        "returns = Type",
        "cancel = value",
        "receives = Type",
        "within(StateA, StateB)",
        "at_most = 8",
        "overlay",
        "interrupt",
        "transient",
        "guard(Question)",
        "nested = field",
        "type = Name",
        "shared",
    ],
    place: "`#[state(..)]` on a variant",
};

pub const ON_TRAIT: Vocabulary =
    Vocabulary { forms: &["crate = path"], place: "`#[state_machine(..)]` on a trait" };

pub const ON_TRANSITION: Vocabulary =
    Vocabulary { forms: &["bubble", "past_interrupts"], place: "`#[transition(..)]`" };
