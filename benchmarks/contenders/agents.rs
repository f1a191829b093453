//! 100,000 guards with a stack each. What a guard does depends on its own data and on the input.

use std::hint::black_box;

use game_state_machine::{StateMachine, StateTransition};
use state_stack::{Next, state_machine};

use crate::dynamic::{self, Boxed, Transition};
use crate::storage::{Array, Storage};
use crate::{Checksum, Entry, Outcome, measure};

const GUARDS: u32 = 100_000;

pub const ENTRIES: &[Entry] = &[
    ("state-stack", run::<GuardStack>),
    ("inline", run::<Array<ByHand, 3>>),
    ("vec", run::<Vec<ByHand>>),
    ("boxed", run::<Boxed<u32>>),
    ("game_state_machine", run::<StateMachine<(Checksum, u32)>>),
];

trait Agent {
    fn start(idle: Idle) -> Self;
    fn one_frame(&mut self, sum: &mut Checksum, noise: u32);
}

#[inline(never)]
fn run<A: Agent>(rounds: usize) -> Outcome {
    let guards: Vec<A> = (0..GUARDS).map(|index| A::start(Idle(scramble(index) >> 29))).collect();
    measure(rounds, size_of::<A>(), (guards, Checksum::default()), |guards, sum| {
        let mut noise = black_box(sum.0 as u32);
        for guard in guards.iter_mut() {
            noise = scramble(noise);
            guard.one_frame(sum, noise >> 29);
        }
        guards.len()
    })
}

#[inline(always)]
fn scramble(value: u32) -> u32 {
    value.wrapping_mul(2_654_435_761).wrapping_add(12_345)
}

/// Each state counts down, and then moves on with a new count from the noise.
#[inline(always)]
fn is_due(ticks: &mut u32, sum: &mut Checksum, mark: u32) -> bool {
    sum.mix(*ticks + mark);
    *ticks = ticks.wrapping_sub(1);
    *ticks == u32::MAX
}

#[derive(Clone, Copy)]
pub struct Idle(u32);
#[derive(Clone, Copy)]
pub struct Patrol(u32);
#[derive(Clone, Copy)]
pub struct Chase(u32);
#[derive(Clone, Copy)]
pub struct Attack(u32);

/// The logic, once, in terms of each contender's `stay`, `push`, `pop` and `replace`.
macro_rules! think {
    (Idle, $state:ident, $sum:ident, $noise:ident) => {
        if is_due(&mut $state.0, $sum, 1) { go!(replace Patrol($noise + 2)) } else { go!(stay) }
    };
    (Patrol, $state:ident, $sum:ident, $noise:ident) => {
        if is_due(&mut $state.0, $sum, 20) {
            go!(replace Idle($noise))
        } else if $noise == 0 {
            go!(push Chase($state.0))
        } else {
            go!(stay)
        }
    };
    (Chase, $state:ident, $sum:ident, $noise:ident) => {
        if is_due(&mut $state.0, $sum, 300) {
            go!(pop)
        } else if $noise < 2 {
            go!(push Attack($noise + 1))
        } else {
            go!(stay)
        }
    };
    (Attack, $state:ident, $sum:ident, $noise:ident) => {
        if is_due(&mut $state.0, $sum, 4000 + $noise) { go!(pop) } else { go!(stay) }
    };
}

macro_rules! for_each_state {
    ($implement:ident) => {
        $implement!(Idle);
        $implement!(Patrol);
        $implement!(Chase);
        $implement!(Attack);
    };
}

#[state_machine(context = Checksum)]
enum Guard {
    #[state(initial, replace(Patrol))]
    Idle(Idle),
    #[state(replace(Idle), push(Chase))]
    Patrol(Patrol),
    #[state(push(Attack))]
    Chase(Chase),
    Attack(Attack),
}

#[state_machine(Guard)]
trait Think {
    #[transition]
    fn think(&mut self, sum: &mut Checksum, noise: u32) -> Next<Self>;
}

macro_rules! with_state_stack {
    ($state:ident) => {
        impl Think for $state {
            fn think(&mut self, sum: &mut Checksum, noise: u32) -> Next<Self> {
                think!($state, self, sum, noise)
            }
        }
    };
}

macro_rules! go {
    ($kind:ident $($new:expr)?) => { Next::$kind($($new)?) };
}

for_each_state!(with_state_stack);

impl Agent for GuardStack {
    fn start(idle: Idle) -> Self {
        Self::new(&mut Checksum::default(), idle)
    }

    #[inline(never)]
    fn one_frame(&mut self, sum: &mut Checksum, noise: u32) {
        self.think(sum, noise);
    }
}

#[derive(Clone, Copy)]
enum ByHand {
    Idle(Idle),
    Patrol(Patrol),
    Chase(Chase),
    Attack(Attack),
}

impl<S: Storage<ByHand>> Agent for S {
    fn start(idle: Idle) -> Self {
        Self::with(ByHand::Idle(idle))
    }

    #[inline(never)]
    fn one_frame(&mut self, sum: &mut Checksum, noise: u32) {
        let Some(top) = self.top() else { return };
        macro_rules! go {
            (stay) => {{}};
            (pop) => {
                self.pop()
            };
            (push $new:ident($ticks:expr)) => {{
                let new = ByHand::$new($new($ticks));
                self.push(new)
            }};
            (replace $new:ident($ticks:expr)) => {
                *top = ByHand::$new($new($ticks))
            };
        }
        match top {
            ByHand::Idle(state) => think!(Idle, state, sum, noise),
            ByHand::Patrol(state) => think!(Patrol, state, sum, noise),
            ByHand::Chase(state) => think!(Chase, state, sum, noise),
            ByHand::Attack(state) => think!(Attack, state, sum, noise),
        }
    }
}

macro_rules! with_boxes {
    ($state:ident) => {
        impl dynamic::State<u32> for $state {
            fn update(&mut self, sum: &mut Checksum, noise: u32) -> Transition<u32> {
                think!($state, self, sum, noise)
            }
        }
    };
}

macro_rules! go {
    (stay) => {
        Transition::Stay
    };
    (pop) => {
        Transition::Pop
    };
    (push $new:expr) => {
        Transition::Push(Box::new($new))
    };
    (replace $new:expr) => {
        Transition::Replace(Box::new($new))
    };
}

for_each_state!(with_boxes);

impl Agent for Boxed<u32> {
    fn start(idle: Idle) -> Self {
        Self::new(&mut Checksum::default(), idle)
    }

    #[inline(never)]
    fn one_frame(&mut self, sum: &mut Checksum, noise: u32) {
        self.update(sum, noise);
    }
}

macro_rules! with_game_state_machine {
    ($state:ident) => {
        impl game_state_machine::State<(Checksum, u32)> for $state {
            fn update(&mut self, data: &mut (Checksum, u32)) -> StateTransition<(Checksum, u32)> {
                let (sum, noise) = (&mut data.0, data.1);
                think!($state, self, sum, noise)
            }
        }
    };
}

macro_rules! go {
    (stay) => {
        StateTransition::None
    };
    (pop) => {
        StateTransition::Pop
    };
    (push $new:expr) => {
        StateTransition::Push(Box::new($new))
    };
    (replace $new:expr) => {
        StateTransition::Switch(Box::new($new))
    };
}

for_each_state!(with_game_state_machine);

impl Agent for StateMachine<(Checksum, u32)> {
    fn start(idle: Idle) -> Self {
        let mut machine = Self::default();
        machine.push(Box::new(idle), &mut Default::default());
        machine
    }

    #[inline(never)]
    fn one_frame(&mut self, sum: &mut Checksum, noise: u32) {
        let mut data = (Checksum(sum.0), noise);
        self.update(&mut data);
        *sum = data.0;
    }
}
