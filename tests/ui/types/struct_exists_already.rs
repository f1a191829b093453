// Fix: to use your struct as the state, write `Shop(Shop)`. For a new one, add `#[state(type = ShopState)]`.

use state_stack::*;

struct Shop;

#[state_machine]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    Shop,
}

fn main() {}
