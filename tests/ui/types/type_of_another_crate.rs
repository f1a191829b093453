// Fix: mark the variant `#[state(shared)]`.

use state_stack::*;

#[state_machine]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    #[state(type = String)]
    Shop(String),
}

fn main() {}
