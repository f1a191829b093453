//! Four levels with `u32` fields, where every key pushes or pops, and the top one returns a `u32`.

use std::hint::black_box;

use crate::{Checksum, Entry, Outcome, measure};

#[derive(Clone, Copy)]
enum Key {
    Open,
    Close,
}

trait Levels {
    fn start(sum: &mut Checksum) -> Self;

    /// Returns whether a state is left.
    fn one_frame(&mut self, sum: &mut Checksum, key: Key) -> bool;
}

#[inline(never)]
fn play<L: Levels>(rounds: usize) -> Outcome {
    use Key::{Close, Open};
    let mut sum = Checksum::default();
    let levels = L::start(&mut sum);
    measure(rounds, size_of::<L>(), (levels, sum), |levels, sum| {
        let keys = black_box(&[Open, Open, Open, Close, Close, Close][..]);
        keys.iter().for_each(|key| assert!(levels.one_frame(sum, *key)));
        keys.len()
    })
}

pub const ENTRIES: &[Entry] =
    &[("state-stack", play::<with_state_stack::LevelStack>), ("inline", play::<by_hand::Stack>)];

mod with_state_stack {
    use state_stack::{Next, state_machine};

    use super::*;

    #[state_machine(context = Checksum)]
    pub enum Level {
        #[state(initial, push(Menu))]
        World { visits: u32 },
        #[state(push(List))]
        Menu { cursor: u32 },
        #[state(push(Ask))]
        List { cursor: u32, total: u32 },
        #[state(returns = u32)]
        Ask { value: u32 },
    }

    #[state_machine(Level)]
    trait Scene {
        #[transition]
        fn press(&mut self, sum: &mut Checksum, key: Key) -> Next<Self>;
    }

    impl Scene for World {
        fn press(&mut self, _: &mut Checksum, key: Key) -> Next<Self> {
            self.visits += 1;
            match key {
                Key::Open => Next::push(Menu { cursor: self.visits }),
                Key::Close => Next::pop(),
            }
        }
    }

    impl Scene for Menu {
        fn press(&mut self, sum: &mut Checksum, key: Key) -> Next<Self> {
            sum.mix(self.cursor);
            match key {
                Key::Open => Next::push(List { cursor: self.cursor, total: 0 }),
                Key::Close => Next::pop(),
            }
        }
    }

    impl Scene for List {
        fn press(&mut self, sum: &mut Checksum, key: Key) -> Next<Self> {
            sum.mix(self.total);
            match key {
                Key::Open => Next::push(Ask { value: self.cursor }),
                Key::Close => Next::pop(),
            }
        }
    }

    impl Scene for Ask {
        fn press(&mut self, _: &mut Checksum, key: Key) -> Next<Self> {
            Next::pop_with(if matches!(key, Key::Open) { 0 } else { self.value })
        }
    }

    impl LevelOnReturn<Ask> for List {
        fn on_return(&mut self, _: &mut Checksum, value: u32) -> Next<Self> {
            self.total ^= value;
            Next::stay()
        }
    }

    impl Levels for LevelStack {
        fn start(sum: &mut Checksum) -> Self {
            Self::new(sum, World { visits: 0 })
        }

        #[inline(never)]
        fn one_frame(&mut self, sum: &mut Checksum, key: Key) -> bool {
            self.press(sum, key).is_running()
        }
    }
}

mod by_hand {
    use arrayvec::ArrayVec;

    use super::*;

    enum Level {
        World { visits: u32 },
        Menu { cursor: u32 },
        List { cursor: u32, total: u32 },
        Ask { value: u32 },
    }

    pub struct Stack(ArrayVec<Level, 4>);

    impl Levels for Stack {
        fn start(_: &mut Checksum) -> Self {
            Self(ArrayVec::from_iter([Level::World { visits: 0 }]))
        }

        #[inline(never)]
        fn one_frame(&mut self, sum: &mut Checksum, key: Key) -> bool {
            let stack = &mut self.0;
            macro_rules! open_or_close {
                ($child:expr) => {
                    match (key, $child) {
                        (Key::Open, child) => stack.push(child),
                        (Key::Close, _) => _ = stack.pop(),
                    }
                };
            }
            match stack.last_mut() {
                None => return false,
                Some(Level::World { visits }) => {
                    *visits += 1;
                    open_or_close!(Level::Menu { cursor: *visits });
                    // The world is the bottom state, so no other arm asks whether any are left.
                    return matches!(key, Key::Open);
                }
                Some(Level::Menu { cursor }) => {
                    sum.mix(*cursor);
                    open_or_close!(Level::List { cursor: *cursor, total: 0 });
                }
                Some(Level::List { cursor, total }) => {
                    sum.mix(*total);
                    open_or_close!(Level::Ask { value: *cursor });
                }
                Some(Level::Ask { value }) => {
                    let value = if matches!(key, Key::Open) { 0 } else { *value };
                    stack.pop();
                    if let Some(Level::List { total, .. }) = stack.last_mut() {
                        *total ^= value;
                    }
                }
            }
            true
        }
    }
}
