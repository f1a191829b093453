// Fix: put `#[state_machine]` on the enum too. The trait must be in the same crate.

use state_stack::*;

enum Screen {
    Town,
}

#[state_machine(Screen)]
trait Draw {
    fn draw(&self) {}
}

fn main() {}
