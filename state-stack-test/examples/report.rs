//! Explores a game with three bugs. The report goes to standard error, and its picture to standard
//! output: `cargo run --example report | dot -Tsvg > report.svg`.

use state_stack::{Next, state_machine};
use state_stack_test::Explorer;

#[derive(Debug, Clone, Copy)]
enum Key {
    Select,
    Tab,
    Escape,
}

#[state_machine(context = u8)]
enum Screen {
    #[state(initial, push(Bag, Map))]
    Field,
    #[state(push(Confirm))]
    Bag,
    #[state(returns = bool, cancel = false)]
    Confirm,
    #[state(replace(Legend))]
    Map,
    Legend,
}

#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn press(&mut self, _herbs: &mut u8, _key: Key) -> Next<Self> {
        Next::back()
    }
}

impl Scene for Field {
    fn press(&mut self, _: &mut u8, key: Key) -> Next<Self> {
        match key {
            Key::Select => Next::push(Bag),
            Key::Tab => Next::push(Map),
            Key::Escape => Next::stay(),
        }
    }
}

impl Scene for Bag {
    fn press(&mut self, _: &mut u8, key: Key) -> Next<Self> {
        if matches!(key, Key::Select) { Next::push(Confirm) } else { Next::back() }
    }
}

impl Scene for Confirm {
    fn press(&mut self, _: &mut u8, key: Key) -> Next<Self> {
        Next::pop_with(matches!(key, Key::Select))
    }
}

impl ScreenOnReturn<Confirm> for Bag {
    fn on_return(&mut self, herbs: &mut u8, eats: bool) -> Next<Self> {
        // The first bug: the bag may be empty.
        *herbs = herbs.checked_sub(u8::from(eats)).expect("there is a herb to eat");
        Next::stay()
    }
}

impl Scene for Map {
    // The other two: no key closes the map, and none opens the legend.
    fn press(&mut self, _: &mut u8, _: Key) -> Next<Self> {
        Next::stay()
    }
}

impl Scene for Legend {}

fn main() {
    let start = || (ScreenStack::new(&mut 1, Field), 1);
    let keys = [Key::Select, Key::Tab, Key::Escape];
    let report = Explorer::new(start, keys, |stack, herbs, key| _ = stack.press(herbs, *key))
        .home(ScreenId::Field)
        .fingerprint(|_, herbs| *herbs)
        .run();
    eprintln!("{report}");
    print!("{}", report.dot());
}
