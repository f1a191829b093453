//! `cfg(test)` is on here, and `cfg(not(test))` is off.

use serde::{Deserialize, Serialize};
use state_stack::{Below, Next, state_machine};

#[state_machine(context = u8)]
#[cfg_attr(test, derive(Debug, Serialize, Deserialize))]
#[cfg_attr(not(test), derive(NoSuchDerive))]
enum Screen {
    #[state(initial, push(On, Off, OffOwn), replace(OffTarget))]
    Home {
        #[cfg(test)]
        on: u8,
        #[cfg(not(test))]
        off: NoSuchType,
    },
    #[cfg(test)]
    #[state(returns = u8, within(Home), replace(Off))]
    On(#[cfg(not(test))] NoSuchType, #[cfg(test)] u8),
    #[cfg(not(test))]
    #[state(overlay, returns = NoSuchType, cancel = no_such_value, pop_to(Home), push(Deep))]
    Off(NoSuchType),
    #[cfg_attr(test, cfg(not(test)))]
    OffOwn(no_such_module::OffOwn),
    #[cfg(not(test))]
    #[state(initial)]
    OffTarget,
    #[cfg(not(test))]
    #[state(interrupt)]
    OffInterrupt,
    Deep,
}

#[state_machine(Screen)]
trait Scene {
    #[cfg(test)]
    #[transition]
    fn go(&mut self, _: &mut u8, #[cfg(not(test))] _off: NoSuchType) -> Next<Self> {
        Next::stay()
    }

    #[cfg(not(test))]
    #[transition]
    fn go(&mut self, cx: &mut NoSuchType) -> Next<Self>;

    #[cfg(not(test))]
    #[all]
    fn off(&mut self, #[below] below: Below<'_, Self>, off: NoSuchType);

    #[cfg(test)]
    #[all]
    fn on(&mut self, #[below] _below: Below<'_, Self>, count: &mut u8) {
        *count += 1;
    }

    #[cfg(test)]
    #[enter]
    fn enter_on(&mut self, total: &mut u8) {
        *total += 10;
    }

    #[cfg(not(test))]
    #[enter]
    fn enter_off(&mut self, total: &mut u8);
}

impl Scene for Home {
    fn go(&mut self, _: &mut u8) -> Next<Self> {
        Next::push(On(self.on))
    }
}

impl Scene for On {
    fn go(&mut self, _: &mut u8) -> Next<Self> {
        Next::pop_with(self.0)
    }
}

impl Scene for Deep {}

impl ScreenOnReturn<On> for Home {
    fn on_return(&mut self, total: &mut u8, value: u8) -> Next<Self> {
        *total += value;
        Next::stay()
    }
}

#[test]
fn variants_fields_and_methods_can_be_on_or_off() {
    let (mut total, mut count) = (0, 0);
    let mut stack = ScreenStack::new(&mut total, Home { on: 3 });
    stack.go(&mut total);
    stack.on(&mut count);
    let saved = serde_json::to_string(&stack).unwrap();
    assert_eq!(saved, r#"[{"Home":{"on":3}},{"On":3}]"#);
    serde_json::from_str::<ScreenStack>(&saved).unwrap().go(&mut total);
    assert_eq!((total, count), (23, 2));
}

#[test]
fn the_graph_leaves_out_what_is_off() {
    assert!(Screen::GRAPH.states().map(|state| state.name()).eq(["Home", "On", "Deep"]));
    assert!(Screen::GRAPH.edges().map(|edge| edge.to_string()).eq(["Home -push-> On"]));
}

#[test]
fn the_only_returning_state_can_be_off() {
    #[state_machine]
    enum Shell {
        #[state(initial, push(Console))]
        Home,
        #[cfg(not(test))]
        #[state(returns = u8)]
        Console,
    }

    #[state_machine(Shell)]
    trait Scene {
        #[transition]
        fn go(&mut self) -> Next<Self> {
            Next::quit()
        }
    }

    impl Scene for Home {}
    assert!(ShellStack::new(Home).go().is_finished());
}
