//! Three rooms in a row, whose rules each test writes as one closure.

use state_stack::{Next, state_machine};
use state_stack_test::{Explorer, FindingKind, Report};

pub use Move::{In, Out, Quit, Restart, Stay};
pub use ScreenId::{Cellar as InCellar, Field as InField, Hall as InHall};

pub enum Move {
    Stay,
    In,
    Out,
    Quit,
    /// Whatever the stack holds, it starts again from the field.
    Restart,
}

#[state_machine]
#[derive(Clone)]
pub enum Screen {
    #[state(initial, push(Hall))]
    Field,
    #[state(push(Cellar))]
    Hall,
    Cellar,
}

#[state_machine(Screen)]
pub trait Scene {
    #[transition]
    fn make(&mut self, step: Move) -> Next<Self>;
}

macro_rules! rooms {
    ($($room:ident => $inwards:expr;)*) => {$(
        impl Scene for $room {
            fn make(&mut self, step: Move) -> Next<Self> {
                match step {
                    Stay | Restart => Next::stay(),
                    In => $inwards,
                    Out => Next::back(),
                    Quit => Next::quit(),
                }
            }
        }
    )*};
}

rooms! {
    Field => Next::push(Hall);
    Hall => Next::push(Cellar);
    Cellar => Next::stay();
}

/// Explores with the keys `0..keys`, briefly. `rules` gets the room, the context and the key.
pub fn rooms<'a, T: Default>(
    keys: u8,
    rules: impl Fn(ScreenId, &mut T, u8) -> Move + 'a,
) -> Explorer<'a, Screen, T, u8> {
    let start = || (ScreenStack::new(Field), T::default());
    Explorer::new(start, 0..keys, move |stack, context, key| {
        let room = stack.top().expect("a finished stack gets no input").id();
        match rules(room, context, *key) {
            Restart => *stack = ScreenStack::new(Field),
            step => _ = stack.make(step),
        }
    })
    .longest_wait(300)
    .budget(20_000)
}

/// Key 0 goes in, key 1 goes out, and the rest stay.
pub fn doors(key: u8) -> Move {
    match key {
        0 => In,
        1 => Out,
        _ => Stay,
    }
}

pub fn found<Id, I>(report: &Report<Id, I>) -> Vec<(FindingKind, Vec<I>)>
where
    Id: Copy + Ord + std::fmt::Display,
    I: Clone,
{
    report.findings().iter().map(|finding| (finding.kind(), finding.inputs().to_vec())).collect()
}
