//! `cfg(test)` is on here, and `cfg(not(test))` is off.

use serde::{Deserialize, Serialize};
use state_stack::{Below, Next, state_machine};

#[state_machine(context = u8)]
#[derive(Debug, Serialize, Deserialize)]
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

#[test]
fn cfg_attr_on_a_variant_gives_or_withholds_derives_and_options() {
    #[state_machine(driven, states(cfg_attr(test, derive(Clone)), cfg_attr(not(test), no_such)))]
    enum Shell {
        #[cfg_attr(test, derive(Default), state(initial))]
        #[cfg_attr(not(test), derive(NoSuchDerive), state(push(NoSuchState)))]
        Home { visits: u8 },
    }

    let stack = ShellStack::new(Home::default().clone());
    assert_eq!((stack.get::<Home>().unwrap().visits, Shell::GRAPH.edges().count()), (0, 0));
}

#[test]
fn generic_parameters_can_be_on_or_off() {
    #[state_machine]
    enum Shell<#[cfg(not(test))] 'off, #[cfg(test)] T, #[cfg(not(test))] Off> {
        #[state(initial)]
        Home(T, #[cfg(not(test))] &'off Off),
    }

    #[state_machine(Shell<T>)]
    trait Scene<#[cfg(test)] T, #[cfg(not(test))] Off> {
        #[transition]
        fn go(&mut self) -> Next<Self> {
            Next::quit()
        }

        fn size<#[cfg(not(test))] A, #[cfg(test)] B>(&self) -> usize {
            size_of::<B>()
        }
    }

    impl<T> Scene<T> for Home<T> {}
    let mut stack = ShellStack::new(Home('a'));
    assert_eq!((stack.size::<u16>(), stack.get::<Home<_>>().unwrap().0), (Some(2), 'a'));
    assert!(stack.go().is_finished());
}

#[test]
#[rustfmt::skip]
#[allow(clippy::non_minimal_cfg)]
fn serde_sees_only_what_is_on() {
    #[state_machine(states(derive(Serialize)))]
    #[derive(Serialize, Deserialize)]
    enum Shell {
        #[cfg(test,)]
        #[state(initial)]
        #[cfg_attr(not(test), serde(skip))]
        Wide(
            #[cfg(test,)] u8, #[cfg(not(test),)] u8, #[cfg(all(test))] u8, #[cfg(any())] u8,
            #[cfg(any(test))] u8, #[cfg(not(all()))] u8, #[cfg(all())] u8, #[cfg(any(any()))] u8,
            #[cfg(not(any()))] u8, #[cfg_attr(test, serde(skip))] u8,
        ),
    }

    let wide = || Wide(1, 2, 3, 4, 5, 6);
    assert_eq!(serde_json::to_string(&Shell::from(wide())).unwrap(), r#"{"Wide":[1,2,3,4,5]}"#);
    assert_eq!(serde_json::to_string(&wide()).unwrap(), "[1,2,3,4,5]");
}

#[test]
fn variants_under_different_conditions_can_share_a_name() {
    #[state_machine(driven)]
    enum Shell {
        #[state(initial, push(Store))]
        Home,
        #[cfg(not(test))]
        #[state(returns = NoSuchType)]
        Store(NoSuchType),
        #[cfg(test)]
        #[state(overlay)]
        Store { coins: u8 },
    }

    let mut stack = ShellStack::new(Home);
    stack.drive(|_: &mut Home| Next::push(Store { coins: 4 }));
    assert_eq!((stack.visible().count(), stack.get::<Store>().unwrap().coins), (2, 4));
}

#[test]
fn a_state_to_which_every_way_is_off_does_not_load() {
    #[state_machine]
    enum Shell {
        #[state(initial, push(Console, Help))]
        Home,
        Help,
        #[cfg(not(test))]
        #[state(push(Editor))]
        Console,
        #[state(reset(Preview))]
        Editor,
        #[state(push(Help))]
        Preview,
    }

    assert!(ShellStack::from_states([Home.into(), Help.into()]).is_ok());
    assert!(ShellStack::from_states([Home.into(), Editor.into()]).is_err());
    assert!(ShellStack::from_states([Preview.into(), Help.into()]).is_err());
}
