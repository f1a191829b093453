#![allow(dead_code)]

#[state_stack::state_machine(driven)]
enum Screen<'t, T: Copy> {
    #[state(initial, push(Quote))]
    Book(&'t T),
    #[state(returns = usize)]
    Quote(&'t str),
}

impl<'t, T: Copy> ScreenOnReturn<'t, T, Quote<'t>> for Book<'t, T> {}

fn main() {}
