//! The item menu with nothing but its cursors, so that nearly all of the time is the explorer's.

use state_stack::{Next, state_machine};

#[derive(Debug, Clone, Copy)]
pub enum Key {
    Nothing,
    Down,
    Select,
    Back,
}

pub const KEYS: [Key; 4] = [Key::Nothing, Key::Down, Key::Select, Key::Back];

#[state_machine(context = u32)]
pub enum Screen {
    #[state(initial, push(Items))]
    Field { cursor: u32 },
    #[state(push(List))]
    Items { cursor: u32 },
    #[state(push(Action))]
    List { cursor: u32 },
    #[state(push(Confirm))]
    Action { cursor: u32 },
    #[state(returns = bool, cancel = false)]
    Confirm { cursor: u32 },
}

#[state_machine(Screen)]
pub trait Scene {
    #[transition]
    fn press(&mut self, sum: &mut u32, key: Key) -> Next<Self>;
}

macro_rules! menus {
    ($($state:ident: |$cursor:pat_param| $select:expr;)*) => {$(
        impl Scene for $state {
            fn press(&mut self, sum: &mut u32, key: Key) -> Next<Self> {
                match (key, self.cursor) {
                    (Key::Nothing, cursor) => *sum = sum.wrapping_mul(31).wrapping_add(cursor),
                    (Key::Down, _) => self.cursor += 1,
                    (Key::Select, $cursor) => return $select,
                    (Key::Back, _) => return Next::back(),
                }
                Next::stay()
            }
        }
    )*};
}

menus! {
    Field: |_| Next::push(Items { cursor: 0 });
    Items: |_| Next::push(List { cursor: 0 });
    List: |_| Next::push(Action { cursor: 0 });
    Action: |_| Next::push(Confirm { cursor: 0 });
    Confirm: |cursor| Next::pop_with(cursor == 1);
}

impl ScreenOnReturn<Confirm> for Action {
    fn on_return(&mut self, _: &mut u32, discard: bool) -> Next<Self> {
        if discard { Next::pop() } else { Next::stay() }
    }
}

pub fn start() -> (ScreenStack, u32) {
    let mut sum = 0;
    (ScreenStack::new(&mut sum, Field { cursor: 0 }), sum)
}
