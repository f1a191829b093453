//! Four states with a `u32` each, where most keys stay, and the top one's result goes to the context.

use std::hint::black_box;

use crate::{Checksum, Entry, Outcome, measure};

trait Tally {
    fn start(sum: &mut Checksum) -> Self;

    /// Returns whether a state is left.
    fn one_frame(&mut self, sum: &mut Checksum, key: u32) -> bool;
}

const OPEN: u32 = 0;
const CLOSE: u32 = 1;

#[inline(never)]
fn play<T: Tally>(rounds: usize) -> Outcome {
    let mut sum = Checksum::default();
    let tally = T::start(&mut sum);
    measure(rounds, size_of::<T>(), (tally, sum), |tally, sum| {
        let keys = [OPEN, OPEN, OPEN, 2, CLOSE, 3, OPEN, 4, CLOSE, 5, CLOSE, CLOSE];
        let keys = black_box(&keys[..]);
        keys.iter().for_each(|key| assert!(tally.one_frame(sum, *key)));
        keys.len()
    })
}

pub const ENTRIES: &[Entry] =
    &[("state-stack", play::<with_state_stack::CounterStack>), ("inline", play::<by_hand::Stack>)];

mod with_state_stack {
    use state_stack::{Next, state_machine};

    use super::*;

    #[state_machine(context = Checksum)]
    pub enum Counter {
        #[state(initial, push(Second))]
        First(u32),
        #[state(push(Third))]
        Second(u32),
        #[state(push(Fourth))]
        Third(u32),
        #[state(returns = u32)]
        Fourth(u32),
    }

    #[state_machine(Counter)]
    trait Scene {
        #[transition]
        fn press(&mut self, sum: &mut Checksum, key: u32) -> Next<Self>;
    }

    macro_rules! counts_and_opens {
        ($($state:ident => $child:ident),*) => {$(
            impl Scene for $state {
                fn press(&mut self, _: &mut Checksum, key: u32) -> Next<Self> {
                    match key {
                        OPEN => Next::push($child(self.0)),
                        CLOSE => Next::back(),
                        _ => {
                            self.0 = self.0.wrapping_add(key);
                            Next::stay()
                        }
                    }
                }
            }
        )*};
    }

    counts_and_opens!(First => Second, Second => Third, Third => Fourth);

    impl Scene for Fourth {
        fn press(&mut self, _: &mut Checksum, key: u32) -> Next<Self> {
            if key == CLOSE {
                return Next::pop_with(self.0);
            }
            self.0 = self.0.wrapping_add(key);
            Next::stay()
        }
    }

    impl CounterOnReturn<Fourth> for Third {
        fn on_return(&mut self, sum: &mut Checksum, count: u32) -> Next<Self> {
            sum.0 = sum.0.wrapping_add(count.into());
            Next::stay()
        }
    }

    impl Tally for CounterStack {
        fn start(sum: &mut Checksum) -> Self {
            Self::new(sum, First(0))
        }

        #[inline(never)]
        fn one_frame(&mut self, sum: &mut Checksum, key: u32) -> bool {
            self.press(sum, key).is_running()
        }
    }
}

mod by_hand {
    use super::*;
    use crate::storage::{Array, Storage};

    #[derive(Clone, Copy)]
    enum Counter {
        First(u32),
        Second(u32),
        Third(u32),
        Fourth(u32),
    }

    pub struct Stack(Array<Counter, 4>);

    impl Tally for Stack {
        fn start(_: &mut Checksum) -> Self {
            Self(Array::with(Counter::First(0)))
        }

        #[inline(never)]
        fn one_frame(&mut self, sum: &mut Checksum, key: u32) -> bool {
            let stack = &mut self.0;
            macro_rules! count_and_open {
                ($count:ident, $child:ident) => {
                    match key {
                        OPEN => {
                            let child = Counter::$child(*$count);
                            stack.push(child);
                        }
                        CLOSE => stack.pop(),
                        _ => *$count = $count.wrapping_add(key),
                    }
                };
            }
            match stack.top() {
                None => return false,
                // This is the bottom state, so no other arm asks whether it can go back.
                Some(Counter::First(_)) if key == CLOSE => {}
                Some(Counter::First(count)) => count_and_open!(count, Second),
                Some(Counter::Second(count)) => count_and_open!(count, Third),
                Some(Counter::Third(count)) => count_and_open!(count, Fourth),
                Some(&mut Counter::Fourth(count)) if key == CLOSE => {
                    stack.pop();
                    sum.0 = sum.0.wrapping_add(count.into());
                }
                Some(Counter::Fourth(count)) => *count = count.wrapping_add(key),
            }
            true
        }
    }
}
