mod shops {
    struct Shop;
}

#[state_stack::state_machine]
enum Screen {
    #[state(initial)]
    Town,
    Shop(Shop),
}

fn main() {}
