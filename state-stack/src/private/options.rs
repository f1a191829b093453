//! The names of the options, for an editor to complete. No compiled code refers to them.

macro_rules! options {
    ($($attribute:ident { $($(#[$doc:meta])* $name:ident)* })*) => {$(
        #[allow(missing_docs, non_camel_case_types)]
        pub mod $attribute {
            $($(#[$doc])* pub enum $name {})*
        }
    )*};
}

options! {
    machine {
        /// `context = Type`: what transitions and hooks get as `&mut`.
        context
        /// `error = Type`: what `on_return` can fail with.
        error
        /// `output = Type`: what `Next::quit_with` leaves for the host.
        output
        /// Keeps the states in a `Vec`, so that pushes may recurse.
        heap
        /// The host drives the machine, and no trait holds its transitions.
        driven
        /// Its stacks can be held by states, in `Nested`.
        inner
        /// `observe = function`: hears of each transition.
        observe
        /// `retire = function`: gets each state that leaves.
        retire
        /// `states(derive(..))`: attributes for each generated struct.
        states
        /// `id(derive(..))`: attributes for the id.
        id
        /// `stack(derive(..))`: attributes for the stack.
        stack
        /// `without(From)`: leaves an impl to you.
        without
    }
    state {
        /// The stack may start here.
        initial
        /// `push(A, B)`: the states that this one may push.
        push
        /// `call(A, B)`: the states that it may wait for with `call!`.
        call
        /// It only runs its `run`, and is never on top.
        script
        /// `replace(A, B)`: the states that may take its place.
        replace
        /// `reset(A, B)`: the states that it may restart the stack with.
        reset
        /// `pop_to(A, B)`: the states below that it may go back to.
        pop_to
        /// `returns = Type`: its result, for the state below.
        returns
        /// `cancel = value`: its result after `Next::back()`.
        cancel
        /// `receives = Type`: what `Next::pop_to_with` brings it.
        receives
        /// `within(A, B)`: the states that are always below it.
        within
        /// `at_most = 8`: how often it may be on the stack.
        at_most
        /// The state below stays visible.
        overlay
        /// It may be pushed over any state, or with `interrupt(over = A)` while `A` is on the stack.
        interrupt
        /// An interrupt that leaves with any move beneath it.
        transient
        /// `guard(Question)`: it may ask that before it leaves.
        guard
        /// `nested = field`: that field of its type is a `Nested`.
        nested
        /// Its type is a state of other machines too.
        shared
    }
    transition {
        /// A state that returns `None` passes the call down.
        bubble
        /// The call bubbles below interrupts too.
        past_interrupts
    }
}
