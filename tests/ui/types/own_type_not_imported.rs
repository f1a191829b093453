// Fix: import the type, or write its path.

use state_stack::*;

#[state_machine]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    Shop(Shop),
}

fn main() {}
