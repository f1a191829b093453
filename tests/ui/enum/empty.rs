use state_stack::*;

#[state_machine]
enum Screen {}

fn main() {}
