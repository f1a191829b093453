//! The item menu. The states' logic is here, and each contender adds only its stack.

mod boxed;
mod by_hand;
mod with_game_state_machine;
mod with_state_stack;

use std::hint::black_box;

use crate::{Checksum, Entry, Outcome, measure};

const PAYLOAD: usize = if cfg!(feature = "large") { 1024 } else { 0 };

#[derive(Clone, Copy)]
pub enum Key {
    Nothing,
    Down,
    Select,
    Back,
}

/// What a menu wants after a key.
pub enum Choice<Child> {
    Stay,
    Open(Child),
    Close,
}

#[derive(Clone, Copy, Default)]
pub struct Field {
    steps: u32,
}

#[derive(Clone, Copy)]
pub struct Items {
    cursor: u32,
}

#[derive(Clone, Copy)]
pub struct List {
    cursor: u32,
    rows: [u8; PAYLOAD],
}

#[derive(Clone, Copy)]
pub struct Action {
    item: u32,
    cursor: u32,
}

#[derive(Clone, Copy)]
pub struct Confirm {
    cursor: u32,
}

#[inline(always)]
fn choose<T>(cursor: &mut u32, sum: &mut Checksum, key: Key, open: impl Fn(u32) -> T) -> Choice<T> {
    match key {
        Key::Nothing => sum.mix(*cursor),
        Key::Down => *cursor += 1,
        Key::Select => return Choice::Open(open(*cursor)),
        Key::Back => return Choice::Close,
    }
    Choice::Stay
}

impl Field {
    #[inline(always)]
    fn choose(&mut self, sum: &mut Checksum, key: Key) -> Choice<Items> {
        choose(&mut self.steps, sum, key, |_| Items { cursor: 0 })
    }
}

impl Items {
    #[inline(always)]
    fn choose(&mut self, sum: &mut Checksum, key: Key) -> Choice<List> {
        choose(&mut self.cursor, sum, key, |row| List { cursor: row, rows: [row as u8; PAYLOAD] })
    }
}

impl List {
    #[inline(always)]
    fn choose(&mut self, sum: &mut Checksum, key: Key) -> Choice<Action> {
        let item = |row: u32| self.rows.get(row as usize).map_or(row, |item| u32::from(*item));
        choose(&mut self.cursor, sum, key, |row| Action { item: item(row), cursor: 0 })
    }
}

impl Action {
    #[inline(always)]
    fn choose(&mut self, sum: &mut Checksum, key: Key) -> Choice<Confirm> {
        choose(&mut self.cursor, sum, key, |_| Confirm { cursor: 0 })
    }

    /// Returns whether the menu closes.
    #[inline(always)]
    fn hear(&mut self, sum: &mut Checksum, discard: bool) -> bool {
        if discard {
            sum.mix(self.item);
        }
        discard
    }
}

impl Confirm {
    #[inline(always)]
    fn answer(&mut self, sum: &mut Checksum, key: Key) -> Option<bool> {
        match choose(&mut self.cursor, sum, key, |row| row == 1) {
            Choice::Stay => None,
            Choice::Open(yes) => Some(yes),
            Choice::Close => Some(false),
        }
    }
}

/// Each state's share of a hook. The constants differ, so that no `match` on them folds away.
#[cfg(feature = "hooks")]
trait Hooked {
    const MARK: u32;

    #[inline(always)]
    fn hook(&self, sum: &mut Checksum, hook: Hook) {
        sum.mix(Self::MARK * 8 + hook as u32);
    }
}

#[cfg(feature = "hooks")]
#[derive(Clone, Copy)]
pub enum Hook {
    Enter,
    Exit,
    Pause,
    Resume,
}

macro_rules! marks {
    ($($state:ty = $mark:literal),*) => {$(
        #[cfg(feature = "hooks")]
        impl Hooked for $state {
            const MARK: u32 = $mark;
        }
    )*};
}

marks!(Field = 3, Items = 17, List = 5, Action = 29, Confirm = 11);

trait Menu {
    fn start(sum: &mut Checksum) -> Self;

    /// Returns whether a state is left.
    fn one_frame(&mut self, sum: &mut Checksum, key: Key) -> bool;
}

#[inline(never)]
fn play<M: Menu>(rounds: usize, opening: &[Key], script: &[Key]) -> Outcome {
    let mut sum = Checksum::default();
    let mut menu = M::start(&mut sum);
    let press = |menu: &mut M, sum: &mut Checksum, keys: &[Key]| {
        for key in black_box(keys) {
            assert!(menu.one_frame(sum, *key));
        }
        keys.len()
    };
    press(&mut menu, &mut sum, opening);
    measure(rounds, size_of::<M>(), (menu, sum), |menu, sum| press(menu, sum, script))
}

fn idle<M: Menu>(rounds: usize) -> Outcome {
    use Key::{Down, Nothing, Select};
    play::<M>(rounds, &[Select, Select, Select, Select, Down], &[Nothing; 10])
}

fn walk<M: Menu>(rounds: usize) -> Outcome {
    use Key::{Back, Down, Select};
    play::<M>(rounds, &[], &[Select, Down, Select, Select, Down, Select, Down, Select, Back, Back])
}

macro_rules! entries {
    ($workload:ident) => {
        &[
            ("state-stack", $workload::<with_state_stack::ScreenStack>),
            ("inline", $workload::<by_hand::Inline>),
            ("vec", $workload::<by_hand::InVec>),
            ("boxed", $workload::<crate::dynamic::Boxed<Key>>),
            ("game_state_machine", $workload::<with_game_state_machine::Machine>),
        ]
    };
}

pub const IDLE: &[Entry] = entries!(idle);
pub const WALK: &[Entry] = entries!(walk);
