//! The user's lint attributes keep their meaning, and cause no warnings in generated code.

#![deny(warnings, clippy::used_underscore_binding)]

use state_stack::{Next, state_machine};

#[state_machine]
#[derive(Debug, Clone)]
enum Screen {
    #[state(initial, push(Old))]
    #[expect(dead_code)]
    Home { unread: u8 },
    #[deprecated]
    Old,
}

#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn key(&mut self, _type: u8, _gen: u8) -> Next<Self> {
        Next::quit()
    }

    #[enter]
    #[deprecated]
    fn enter(&mut self) {}
}

impl<S: state_stack::State<Screen>> Scene for S {}

#[test]
fn it_runs() {
    assert!(ScreenStack::new(Home { unread: 0 }).key(0, 0).is_finished());
}
