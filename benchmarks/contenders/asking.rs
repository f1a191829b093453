//! A question and its answer, over and over. The asker has a number to remember meanwhile.

use std::hint::black_box;

use state_stack::{Next, state_machine};

use crate::{Checksum, Entry, measure};

macro_rules! contender {
    ($name:ident: $variant:tt, $edge:ident, $first:expr, $($asking:item)*) => {
        mod $name {
            use super::*;

            #[state_machine(context = Checksum)]
            enum Screen {
                #[state(initial, $edge(Ask))]
                Bag $variant,
                #[state(returns = u32)]
                Ask(u32),
            }

            #[state_machine(Screen)]
            trait Scene {
                #[transition]
                fn press(&mut self, sum: &mut Checksum, key: u32) -> Next<Self>;
            }

            impl Scene for Ask {
                fn press(&mut self, _: &mut Checksum, key: u32) -> Next<Self> {
                    if key == 0 { Next::stay() } else { Next::pop_with(self.0 ^ key) }
                }
            }

            $($asking)*

            #[inline(never)]
            fn one_frame(stack: &mut ScreenStack, sum: &mut Checksum, key: u32) -> bool {
                stack.press(sum, key).is_running()
            }

            pub fn play(rounds: usize) -> crate::Outcome {
                let mut sum = Checksum::default();
                let stack = ScreenStack::new(&mut sum, $first);
                measure(rounds, size_of::<ScreenStack>(), (stack, sum), |stack, sum| {
                    let keys = black_box(&[1, 2, 3, 4][..]);
                    keys.iter().for_each(|key| assert!(one_frame(stack, sum, *key)));
                    keys.len()
                })
            }
        }
    };
}

pub const ENTRIES: &[Entry] = &[("call", with_call::play), ("on_return", with_on_return::play)];

contender! {
    with_call: {}, call, Bag {},

    #[state_machine(Screen)]
    impl Scene for Bag {
        fn press(&mut self, sum: &mut Checksum, key: u32) -> Next<Self> {
            if key > 0 {
                let answer = call!(Ask(7));
                sum.mix(answer + key);
            }
            Next::stay()
        }
    }
}

contender! {
    with_on_return: { slot: u32 }, push, Bag { slot: 0 },

    impl Scene for Bag {
        fn press(&mut self, _: &mut Checksum, key: u32) -> Next<Self> {
            if key > 0 {
                self.slot = key;
                return Next::push(Ask(7));
            }
            Next::stay()
        }
    }

    impl ScreenOnReturn<Ask> for Bag {
        fn on_return(&mut self, sum: &mut Checksum, answer: u32) -> Next<Self> {
            sum.mix(answer + self.slot);
            Next::stay()
        }
    }
}
