//! Generic machines, unusual contexts, and states that are boxed, renamed, generic or shared.

use std::fmt::{Debug, Write};
use std::rc::Rc;

use state_stack::{Below, CanPop, CanPush, Next, Returns, state_machine};

mod parameters {
    use super::*;

    #[state_machine(context = Vec<T>)]
    #[derive(Debug, Clone, PartialEq)]
    pub enum Screen<'t, T: Clone = u8, const N: usize = 2>
    where
        T: Debug,
    {
        #[state(initial, push(Pick))]
        Start { title: &'t str },
        #[state(returns = T, within(Start))]
        Pick([T; N]),
        #[state(interrupt)]
        Plain,
    }

    #[state_machine(Screen<'t, T, N>)]
    trait Scene<'t, T: Clone + Debug, const N: usize> {
        #[transition]
        fn go(&mut self, _: &mut Vec<T>, _items: [T; N]) -> Next<Self, Screen<'t, T, N>> {
            Next::back()
        }

        fn title(&mut self, #[below] _below: Below<'_, Self>) -> &'t str {
            ""
        }

        #[exit]
        fn exit(&mut self, picked: &mut Vec<T>) {
            picked.reverse();
        }
    }

    impl<'t, T: Clone + Debug, const N: usize> Scene<'t, T, N> for Start<'t> {
        fn go(&mut self, _: &mut Vec<T>, items: [T; N]) -> Next<Self, Screen<'t, T, N>> {
            Next::push(Pick(items))
        }
    }

    impl<'t, T: Clone + Debug, const N: usize> Scene<'t, T, N> for Pick<T, N> {
        fn go(&mut self, _: &mut Vec<T>, _: [T; N]) -> Next<Self, Screen<'t, T, N>> {
            Next::pop_with(self.0[N - 1].clone())
        }

        fn title(&mut self, mut below: Below<'_, Self, Screen<'t, T, N>>) -> &'t str {
            below.within::<Start<'t>>().title
        }
    }

    impl<T: Clone + Debug, const N: usize> Scene<'_, T, N> for Plain {}

    impl<'t, T: Clone + Debug, const N: usize> ScreenOnReturn<'t, T, N, Pick<T, N>> for Start<'t> {
        fn on_return(&mut self, picked: &mut Vec<T>, item: T) -> Next<Self, Screen<'t, T, N>> {
            picked.push(item);
            Next::stay()
        }
    }

    #[test]
    fn lifetimes_types_constants_and_where_clauses() {
        let (title, mut picked) = (String::from("local"), vec![1, 2]);
        let mut stack: ScreenStack<'_> = ScreenStack::new(&mut picked, Start { title: &title });
        stack.go(&mut picked, [3, 4]);
        assert_eq!(stack.title(), Some("local"));
        assert_eq!(stack.clone(), stack);
        stack.go(&mut picked, [0, 0]);
        assert_eq!(picked, [2, 1, 4]);
    }
}

/// A machine that hands its context to a hook, a transition, `on_return` and the observer.
macro_rules! with_context {
    ($test:ident, $context:ty, |$cx:ident| $touch:expr, $body:expr) => {
        #[test]
        fn $test() {
            #[state_machine(context = $context, observe = observe)]
            enum Screen {
                #[state(initial, push(Child))]
                Parent,
                #[state(returns = (), cancel = ())]
                Child,
            }

            fn observe($cx: &mut $context, _: state_stack::Transition<ScreenId>) {
                $touch;
            }

            #[state_machine(Screen)]
            trait Scene {
                #[transition]
                fn go(&mut self, _: &mut $context) -> Next<Self> {
                    Next::back()
                }

                #[enter]
                fn enter(&mut self, $cx: &mut $context) {
                    $touch;
                }
            }

            impl Scene for Parent {
                fn go(&mut self, _: &mut $context) -> Next<Self> {
                    Next::push(Child)
                }
            }

            impl Scene for Child {}

            impl ScreenOnReturn<Child> for Parent {
                fn on_return(&mut self, $cx: &mut $context, (): ()) -> Next<Self> {
                    $touch;
                    Next::stay()
                }
            }

            fn run(cx: &mut $context) {
                let mut stack = ScreenStack::new(cx, Parent);
                stack.go(cx);
                stack.go(cx);
                stack.quit(cx);
            }
            let touches: fn(fn(&mut $context)) -> usize = $body;
            assert_eq!(touches(run), 7);
        }
    };
}

with_context!(a_slice, [usize], |cx| cx[1] += 1, |run| {
    let mut counts = [0; 2];
    run(&mut counts);
    counts[1]
});

with_context!(a_trait_object_that_borrows, dyn Write, |cx| cx.write_char('x').unwrap(), |run| {
    let mut text = String::new();
    run(&mut &mut text);
    text.len()
});

struct Nested<'a, 'b: 'a>(&'a mut &'b mut usize);

with_context!(several_lifetimes, Nested<'_, '_>, |cx| **cx.0 += 1, |run| {
    let mut count = 0;
    run(&mut Nested(&mut &mut count));
    count
});

mod kinds_of_state {
    use super::*;

    mod battle {
        pub struct Battle(pub [u8; 512]);
    }

    pub struct Picker<T>(Option<T>);
    pub struct Toast;

    #[state_machine(context = String)]
    enum Screen {
        #[state(initial, push(Fight, PickItem, Picker<char>, Toast, Duration))]
        #[state(type = Overworld)]
        Map {
            _not_send: Rc<()>,
        },
        #[state(type = Battle, replace(Loot), push(PickItem))]
        Fight(Box<battle::Battle>),
        Loot(u8),
        #[state(type = Picker, returns = Option<u8>, cancel = None)]
        PickItem(Picker<u8>),
        #[state(type = Picker, returns = Option<char>)]
        PickSpell(Picker<char>),
        #[state(shared)]
        Toast(Toast),
        #[state(shared)]
        Duration(std::time::Duration),
    }

    #[state_machine]
    enum Editor {
        #[state(initial, shared)]
        Toast(Toast),
    }

    #[state_machine(Screen)]
    trait Scene {
        #[transition]
        fn key(&mut self, _: &mut String, _key: char) -> Next<Self> {
            Next::back()
        }
    }

    #[state_machine(Editor)]
    trait Edit {
        #[transition]
        fn key(&mut self) -> Next<Self>;
    }

    fn pick_item<S: CanPush<Picker<u8>, Screen>>() -> Next<S, Screen> {
        Next::push(Picker(Some(5)))
    }

    fn close<S: CanPop<M>, M>() -> Next<S, M> {
        Next::pop()
    }

    impl Scene for Overworld {
        fn key(&mut self, _: &mut String, key: char) -> Next<Self> {
            match key {
                'f' => Next::push(battle::Battle([9; 512])),
                's' => Next::push(Picker(Some('z'))),
                't' => Next::push(Toast),
                'w' => Next::push(std::time::Duration::ZERO),
                _ => pick_item(),
            }
        }
    }

    impl Scene for battle::Battle {
        fn key(&mut self, _: &mut String, key: char) -> Next<Self> {
            if key == 'i' { pick_item() } else { Next::replace_into::<Loot>() }
        }
    }

    impl From<battle::Battle> for Loot {
        fn from(battle: battle::Battle) -> Self {
            Self(battle.0[0])
        }
    }

    impl<T> Scene for Picker<T>
    where
        Self: Returns<Option<T>, Screen>,
    {
        fn key(&mut self, _: &mut String, _: char) -> Next<Self, Screen> {
            Next::pop_with(self.0.take())
        }
    }

    impl Scene for Toast {
        fn key(&mut self, _: &mut String, _: char) -> Next<Self, Screen> {
            close()
        }
    }

    impl Edit for Toast {
        fn key(&mut self) -> Next<Self, Editor> {
            close()
        }
    }

    impl Scene for Loot {}
    impl Scene for std::time::Duration {}

    impl ScreenOnReturn<Picker<u8>> for battle::Battle {
        fn on_return(&mut self, _: &mut String, item: Option<u8>) -> Next<Self> {
            self.0[0] += item.unwrap();
            Next::stay()
        }
    }

    impl ScreenOnReturn<Picker<u8>> for Overworld {}

    impl ScreenOnReturn<Picker<char>> for Overworld {
        fn on_return(&mut self, log: &mut String, spell: Option<char>) -> Next<Self> {
            log.extend(spell);
            Next::stay()
        }
    }

    fn after(keys: &str) -> (ScreenStack, String) {
        let mut log = String::new();
        let mut stack = ScreenStack::new(&mut log, Overworld { _not_send: Rc::new(()) });
        keys.chars().for_each(|key| _ = stack.key(&mut log, key));
        (stack, log)
    }

    #[test]
    fn a_boxed_state_is_used_unboxed() {
        assert!(size_of::<Screen>() < 64);
        assert_eq!(after("f").0.get::<battle::Battle>().unwrap().0[0], 9);
        assert_eq!(after("fi..").0.get::<Loot>().unwrap().0, 14);
    }

    #[test]
    fn one_generic_state_serves_two_variants() {
        assert_eq!(after("s").0.to_string(), "Map > PickSpell");
        assert_eq!(after("i").0.to_string(), "Map > PickItem");
        assert_eq!(after("s.i.").1, "z");
    }

    #[test]
    fn shared_states_serve_two_machines_or_come_from_another_crate() {
        assert_eq!(after("t.w").0.to_string(), "Map > Duration");
        assert!(EditorStack::new(Toast).key().is_finished());
    }
}

#[test]
fn a_state_holds_another_machines_stack() {
    #[state_machine(context = u8)]
    #[derive(Debug, Clone, PartialEq)]
    enum Outer {
        #[state(initial)]
        Battle { turn: TurnStack },
    }

    #[state_machine(context = u8)]
    #[derive(Debug, Clone, PartialEq)]
    enum Turn {
        #[state(initial)]
        Aim,
    }

    #[state_machine(Outer)]
    trait Scene {
        #[transition]
        fn tick(&mut self, shots: &mut u8) -> Next<Self>;
    }

    #[state_machine(Turn)]
    trait Phase {
        #[transition]
        fn tick(&mut self, shots: &mut u8) -> Next<Self> {
            *shots += 1;
            if *shots == 2 { Next::quit() } else { Next::stay() }
        }
    }

    impl Phase for Aim {}

    impl Scene for Battle {
        fn tick(&mut self, shots: &mut u8) -> Next<Self> {
            if self.turn.tick(shots).is_finished() { Next::pop() } else { Next::stay() }
        }
    }

    let shots = &mut 0;
    let turn = TurnStack::new(shots, Aim);
    let mut stack = OuterStack::new(shots, Battle { turn });
    assert_eq!(format!("{:?}", stack.clone()), "[Battle(Battle { turn: [Aim(Aim)] })]");
    assert!(stack.tick(shots).is_running() && stack.tick(shots).is_finished());
}
