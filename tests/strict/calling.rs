//! Calls and scripts in such a crate. The copies of a method have an `allow`, so some lints are only denied.

#![no_std]
#![forbid(
    missing_docs,
    unreachable_pub,
    missing_debug_implementations,
    unsafe_code,
    private_interfaces,
    non_local_definitions
)]
#![deny(warnings, unused, unused_qualifications, clippy::pedantic)]

use machines::{state_machine, Below, Next};

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "saving", derive(serde::Serialize, serde::Deserialize))]
struct Private(u8);

/// The screens of a toll bridge.
#[state_machine(crate = machines, context = u32)]
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "saving", derive(serde::Serialize, serde::Deserialize))]
pub enum Bridge {
    /// Before it.
    #[state(initial, call(Toll, Ask))]
    Road,
    /// The talk.
    #[state(script, returns = bool, call(Ask))]
    Toll,
    /// A question.
    #[state(returns = Option<u8>)]
    Ask(u8),
}

/// What the player does.
#[state_machine(Bridge, crate = machines)]
pub trait Cross {
    /// Takes a key.
    #[transition]
    fn key(&mut self, gold: &mut u32, key: u8) -> Next<Self>;
}

#[state_machine(Bridge, crate = machines)]
impl Cross for Road {
    fn key(&mut self, gold: &mut u32, key: u8) -> Next<Self> {
        let secret: Private = Private(key);
        if !(key > 1 && call!(Toll)) {
            call!(Ask(0));
        } else if key == 2 || call!(Ask(1)).is_none() {
            return Next::quit();
        }
        let price: u8 = match call!(Ask(2)) {
            Some(0) => unreachable!(),
            Some(1) => return Next::stay(),
            Some(offer) => call!(Ask(offer)).unwrap_or(offer),
            None => 0,
        };
        *gold += u32::from(price + secret.0);
        Next::stay()
    }
}

#[state_machine(Bridge, crate = machines)]
impl Toll {
    fn run(&mut self, gold: &mut u32, #[below] below: Below<'_, Self>) -> Next<Self> {
        let mut total: u8 = 0;
        'rounds: for round in 1_u8..=3 {
            let Some(offer) = call!(Ask(round)) else { continue };
            while let Some(more) = call!(Ask(offer)) {
                let total: u8 = total + more;
                if call!(Ask(total)) == Some(total) {
                    break 'rounds;
                }
            }
            total += offer;
        }
        loop {
            if call!(Ask(total)).is_some() {
                *gold -= u32::from(total);
                break Next::pop_with(below.count::<Road>() == 1);
            }
        }
    }
}

impl Cross for Ask {
    fn key(&mut self, _: &mut u32, key: u8) -> Next<Self> {
        Next::pop_with(key.checked_sub(1))
    }
}

#[test]
fn a_script_runs_with_no_allocator() {
    let gold = &mut 10;
    let mut stack = BridgeStack::new(gold, Road);
    for key in [2, 0, 5, 0, 0, 1] {
        stack.key(gold, key);
    }
    assert_eq!((*gold, stack.is_finished()), (6, true));
}
