#[state_stack::state_machine(driven)]
enum Screen<'t, T: Copy> {
    #[state(initial, push(Quote))]
    Book(&'t T),
    #[state(returns = usize)]
    Quote(&'t str),
}

fn main() {}
