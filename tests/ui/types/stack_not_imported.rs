// Fix: import `ScreenStack` with `Screen`, or write the path: `#[state_machine(screens::Screen)]`.

mod screens {
    #[state_stack::state_machine]
    pub enum Screen {
        #[state(initial)]
        Town,
    }
}

use screens::{Screen, Town};

#[state_stack::state_machine(Screen)]
trait Draw {
    fn draw(&self) {}
}

impl Draw for Town {}

fn main() {}
