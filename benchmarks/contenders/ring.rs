//! Four states that replace each other on every tick.

use std::hint::black_box;

use crate::dynamic::{self, Boxed};

use crate::{Checksum, Entry, Outcome, measure};

pub const ENTRIES: &[Entry] = &[
    ("state-stack", run::<ours::LightStack>),
    ("inline", run::<Slot>),
    ("vec", run::<Vec<Light>>),
    ("boxed", run::<Boxed<u32>>),
    ("game_state_machine", run::<game_state_machine::StateMachine<(Checksum, u32)>>),
    ("statig", run::<statig::blocking::InitializedStateMachine<with_statig::Lights>>),
    ("bare_enum", run::<Light>),
];

trait Ring {
    fn start() -> Self;

    /// Returns whether a state is left.
    fn one_frame(&mut self, sum: &mut Checksum, input: u32) -> bool;
}

#[inline(never)]
fn run<R: Ring>(rounds: usize) -> Outcome {
    measure(rounds, size_of::<R>(), (R::start(), Checksum::default()), |ring, sum| {
        let inputs: &[u32] = black_box(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
        for input in inputs {
            assert!(ring.one_frame(sum, *input));
        }
        inputs.len()
    })
}

#[derive(Clone, Copy)]
pub enum Light {
    A(A),
    B(B),
    C(C),
    D(D),
}

macro_rules! states {
    ($($state:ident => $next:ident by $operation:ident;)*) => {
        $(
            #[derive(Clone, Copy)]
            pub struct $state(u32);

            impl $state {
                #[inline(always)]
                fn advance(self, sum: &mut Checksum, input: u32) -> $next {
                    sum.mix(self.0);
                    $next(self.0.$operation(input))
                }
            }

            impl ours::Tick for $state {
                fn tick(&mut self, sum: &mut Checksum, input: u32) -> state_stack::Next<Self> {
                    state_stack::Next::replace(self.advance(sum, input))
                }
            }

            impl dynamic::State<u32> for $state {
                fn update(&mut self, sum: &mut Checksum, input: u32) -> dynamic::Transition<u32> {
                    dynamic::Transition::Replace(Box::new(self.advance(sum, input)))
                }
            }

            impl game_state_machine::State<(Checksum, u32)> for $state {
                fn update(
                    &mut self,
                    (sum, input): &mut (Checksum, u32),
                ) -> game_state_machine::StateTransition<(Checksum, u32)> {
                    game_state_machine::StateTransition::Switch(Box::new(self.advance(sum, *input)))
                }
            }
        )*

        /// One slot needs no index, and one `match` finds the state or a finished stack.
        enum Slot {
            $($state($state),)*
            Finished,
        }

        impl Ring for Slot {
            fn start() -> Self {
                if black_box(true) { Self::A(A(1)) } else { Self::Finished }
            }

            #[inline(never)]
            fn one_frame(&mut self, sum: &mut Checksum, input: u32) -> bool {
                *self = match *self {
                    $(Self::$state(state) => Self::$next(state.advance(sum, input)),)*
                    Self::Finished => return false,
                };
                true
            }
        }

        #[inline(always)]
        fn advance(light: &mut Light, sum: &mut Checksum, input: u32) {
            match light {
                $(Light::$state(state) => *light = Light::$next(state.advance(sum, input)),)*
            }
        }
    };
}

states! {
    A => B by wrapping_add;
    B => C by rotate_left;
    C => D by wrapping_sub;
    D => A by wrapping_mul;
}

mod ours {
    use state_stack::{Next, state_machine};

    use super::{A, B, C, Checksum, D};

    #[state_machine(context = Checksum)]
    pub enum Light {
        #[state(initial, replace(B))]
        A(A),
        #[state(replace(C))]
        B(B),
        #[state(replace(D))]
        C(C),
        #[state(replace(A))]
        D(D),
    }

    #[state_machine(Light)]
    pub trait Tick {
        #[transition]
        fn tick(&mut self, sum: &mut Checksum, input: u32) -> Next<Self>;
    }

    impl super::Ring for LightStack {
        fn start() -> Self {
            Self::new(&mut Checksum::default(), A(1))
        }

        #[inline(never)]
        fn one_frame(&mut self, sum: &mut Checksum, input: u32) -> bool {
            self.tick(sum, input).is_running()
        }
    }
}

/// No stack at all: it cannot finish, so it has no status to return.
impl Ring for Light {
    fn start() -> Self {
        Self::A(A(1))
    }

    #[inline(never)]
    fn one_frame(&mut self, sum: &mut Checksum, input: u32) -> bool {
        advance(self, sum, input);
        true
    }
}

impl Ring for Vec<Light> {
    fn start() -> Self {
        vec![Light::start()]
    }

    #[inline(never)]
    fn one_frame(&mut self, sum: &mut Checksum, input: u32) -> bool {
        self.last_mut().map(|top| advance(top, sum, input)).is_some()
    }
}

impl Ring for Boxed<u32> {
    fn start() -> Self {
        Self::new(&mut Checksum::default(), A(1))
    }

    #[inline(never)]
    fn one_frame(&mut self, sum: &mut Checksum, input: u32) -> bool {
        self.update(sum, input)
    }
}

impl Ring for game_state_machine::StateMachine<(Checksum, u32)> {
    fn start() -> Self {
        let mut machine = Self::default();
        machine.push(Box::new(A(1)), &mut Default::default());
        machine
    }

    #[inline(never)]
    fn one_frame(&mut self, sum: &mut Checksum, input: u32) -> bool {
        let mut data = (Checksum(sum.0), input);
        self.update(&mut data);
        *sum = data.0;
        self.is_running()
    }
}

mod with_statig {
    use statig::prelude::*;

    use super::{A, B, C, Checksum, D};

    pub struct Lights;

    #[state_machine(initial = "State::a(A(1))")]
    impl Lights {
        #[state]
        fn a(light: &mut A, context: &mut Checksum, event: &u32) -> Outcome<State> {
            Transition(State::b(light.advance(context, *event)))
        }

        #[state]
        fn b(light: &mut B, context: &mut Checksum, event: &u32) -> Outcome<State> {
            Transition(State::c(light.advance(context, *event)))
        }

        #[state]
        fn c(light: &mut C, context: &mut Checksum, event: &u32) -> Outcome<State> {
            Transition(State::d(light.advance(context, *event)))
        }

        #[state]
        fn d(light: &mut D, context: &mut Checksum, event: &u32) -> Outcome<State> {
            Transition(State::a(light.advance(context, *event)))
        }
    }

    impl super::Ring for statig::blocking::InitializedStateMachine<Lights> {
        fn start() -> Self {
            Lights.uninitialized_state_machine().init_with_context(&mut Checksum::default())
        }

        #[inline(never)]
        fn one_frame(&mut self, sum: &mut Checksum, input: u32) -> bool {
            self.handle_with_context(&input, sum);
            true
        }
    }
}
