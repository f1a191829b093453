// Fix: import the enum, and put `#[state_machine]` on it. It must be in the same crate.

use state_stack::*;

enum Screen {
    Town,
}

#[state_machine(Screen)]
trait Draw {
    fn draw(&self) {}
}

fn main() {}
