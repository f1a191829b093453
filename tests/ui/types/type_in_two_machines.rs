// Fix: mark the variant `#[state(shared)]` in both machines.

use state_stack::*;

struct Toast;

#[state_machine]
enum Screen {
    #[state(initial)]
    Toast(Toast),
}

#[state_machine]
enum Editor {
    #[state(initial)]
    Toast(Toast),
}

fn main() {}
