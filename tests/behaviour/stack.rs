//! The stack's own members.

use std::cell::RefCell;

use state_stack::{Next, state_machine};

use crate::puppet::ScreenId::{Ask, Field, Menu, Over, Pause, Title, Wizard};
use crate::puppet::{self, Screen, ScreenId, ScreenStack, World};

#[test]
fn new_reset_interrupt_and_quit_run_hooks() {
    let mut world = World::default();
    let [a, b, c] = [(); 3].map(|()| world.life());
    let mut stack = ScreenStack::new(&mut world, puppet::Title(a));
    stack.interrupt(&mut world, puppet::Pause(b)).unwrap();
    stack.quit(&mut world);
    stack.quit(&mut world);
    assert!(stack.is_finished() && stack.top().is_none());
    stack.reset(&mut world, puppet::Field(c));
    let expected = "enter Title, pause Title, enter Pause, exit Pause, exit Title, enter Field";
    assert_eq!((world.log.join(", ").as_str(), stack.depth()), (expected, 1));
}

#[test]
fn a_refused_interrupt_is_handed_back() {
    for ids in [&[][..], &[Field, Pause, Ask]] {
        let mut world = World::default();
        let pause = puppet::Pause(world.life());
        assert_eq!(world.stack(ids).interrupt(&mut world, pause.clone()), Err(pause));
        assert!(world.log.is_empty());
    }
}

#[test]
fn visible_starts_at_the_highest_state_that_is_no_overlay() {
    let visible = |ids| World::default().stack(ids).visible().map(Screen::id).collect::<Vec<_>>();
    assert_eq!(visible(&[Field, Menu, Ask]), [Field, Menu, Ask]);
    assert_eq!(visible(&[Field, Menu, Wizard, Ask]), [Wizard, Ask]);
    assert_eq!(visible(&[]), []);
}

#[test]
fn get_finds_the_highest() {
    let mut stack = World::default().stack(&[Field, Ask, Pause, Ask]);
    assert_eq!(stack.get::<puppet::Ask>().unwrap().0.serial, 3);
    assert_eq!(stack.get_mut::<puppet::Ask>().unwrap().0.serial, 3);
    assert_eq!(stack.get::<puppet::Menu>(), None);
}

#[test]
fn from_states_names_the_position_and_both_states() {
    let error = |ids: &[ScreenId]| {
        let world = World::default();
        ScreenStack::from_states(ids.iter().map(|id| world.state(*id))).unwrap_err().to_string()
    };
    assert_eq!(error(&[Menu]), "invalid stack: `Menu` at position 0 cannot be at the bottom");
    assert_eq!(
        error(&[Field, Wizard]),
        "invalid stack: `Wizard` at position 1 cannot be directly above `Field`"
    );
    assert_eq!(
        error(&[Over, Pause, Ask, Pause]),
        "invalid stack: `Pause` at position 3 cannot interrupt `Ask`, as it is on the stack already"
    );
}

#[test]
fn a_clone_is_equal_and_independent() {
    let mut world = World::default();
    let stack = world.stack(&[Title, Pause]);
    let mut clone = stack.clone();
    assert_eq!(clone, stack);
    assert!(format!("{clone:?}").starts_with("[Title(Title(Life { serial: 0"));
    clone.quit(&mut world);
    assert_ne!(clone, stack);
}

#[test]
fn dropping_goes_top_first_and_runs_no_hooks() {
    struct Noisy<'a>(&'a RefCell<String>, char);

    impl Drop for Noisy<'_> {
        fn drop(&mut self) {
            self.0.borrow_mut().push(self.1);
        }
    }

    macro_rules! dropped {
        ($($storage:ident)?) => {{
            #[state_machine($($storage)?)]
            enum Pile<'a> {
                #[state(initial, push(Upper))]
                Lower { _noisy: Noisy<'a> },
                Upper { _noisy: Noisy<'a> },
            }

            #[state_machine(Pile<'a>)]
            trait Hooks<'a> {
                #[exit]
                fn exit(&mut self) {
                    panic!("a hook ran");
                }
            }

            impl Hooks<'_> for Lower<'_> {}
            impl Hooks<'_> for Upper<'_> {}

            let log = RefCell::new(String::new());
            let (lower, upper) = (Lower { _noisy: Noisy(&log, 'l') }, Upper { _noisy: Noisy(&log, 'u') });
            drop(PileStack::from_states([lower.into(), upper.into()]).unwrap());
            log.into_inner()
        }};
    }
    assert_eq!([dropped!(), dropped!(heap)], ["ul", "ul"]);
}

#[test]
fn a_machine_that_never_pushes_is_as_small_as_its_enum() {
    #[state_machine]
    enum Light {
        #[state(initial, replace(Green))]
        Red,
        Green(u32),
    }

    #[state_machine(Light)]
    trait Tick {
        #[transition]
        fn tick(&mut self) -> Next<Self>;
    }

    impl Tick for Red {
        fn tick(&mut self) -> Next<Self> {
            Next::replace(Green(5))
        }
    }

    impl Tick for Green {
        fn tick(&mut self) -> Next<Self> {
            if self.0 == 5 { Next::pop() } else { Next::stay() }
        }
    }

    assert_eq!((LightStack::MAX_DEPTH, size_of::<LightStack>()), (Some(1), size_of::<Light>()));
    let mut stack = LightStack::new(Red);
    assert!(stack.tick().is_running() && stack.tick().is_finished() && stack.tick().is_finished());
    stack.reset(Red);
    assert_eq!(stack.to_string(), "Red");
}
