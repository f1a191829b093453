//! What a trait may hold besides plain signatures.

#![deny(warnings)]

use state_stack::{Below, Next, Status, state_machine};

mod prelude {
    pub use state_stack::Next;
}

mod list {
    pub struct Next<T: ?Sized>(pub Option<Box<T>>);
}

#[test]
fn inner_attributes_belong_to_their_trait_or_method() {
    #[state_machine]
    enum Door {
        #[state(initial)]
        Shut,
    }

    #[state_machine(Door)]
    trait Knock {
        //! Docs from inside.
        #![allow(non_snake_case)]

        #[transition]
        fn Knock(&mut self) -> Next<Self> {
            #![allow(unused_variables)]
            let unused = 0;
            Next::quit()
        }

        fn absent(&self) -> NoSuchType {
            #![cfg(not(test))]
        }
    }

    impl Knock for Shut {}
    assert!(DoorStack::new(Shut).Knock().is_finished());
}

#[test]
fn next_of_self_can_stand_anywhere() {
    #[state_machine]
    enum Door {
        #[state(initial, push(Open))]
        Shut,
        Open,
    }

    #[state_machine(Door)]
    trait Knock: Sized + Into<Option<Self>>
    where
        Next<Self>: std::fmt::Debug,
    {
        const ON_KNOCK: fn(&mut Self) -> Next<Self> = |_| Next::<Self>::quit();

        #[transition]
        fn knock(&mut self, #[below] below: Below<'_, Self>) -> Next<Self> {
            let _: Below<'_, Self> = below;
            let mut choices: Vec<Next<Self>> = vec![<Next<Self>>::stay()];
            choices.push(self.by_pointer(Self::ON_KNOCK, std::ptr::null()));
            self.by_closure(|| choices.pop().unwrap())
        }

        #[skip]
        fn by_pointer(
            &mut self,
            f: fn(&mut Self) -> Next<Self>,
            _: *const Next<Self>,
        ) -> Next<Self> {
            f(self)
        }

        #[skip]
        fn by_closure<F>(&self, f: F) -> crate::traits::prelude::Next<Self>
        where
            F: FnOnce() -> state_stack::Next<Self>,
        {
            f()
        }
    }

    impl Knock for Shut {
        const ON_KNOCK: fn(&mut Self) -> Next<Self> = |_| Next::push(Open);
    }
    impl Knock for Open {}

    let mut stack = DoorStack::new(Shut);
    assert_eq!([stack.knock(), stack.knock()], [Status::Changed, Status::Finished]);
}

#[test]
fn namesakes_text_and_nested_items_stay_as_written() {
    #[state_machine]
    enum Door {
        #[state(initial)]
        Shut,
    }

    #[state_machine(Door)]
    trait Knock {
        #[transition]
        fn knock(&mut self) -> Next<Self> {
            Next::quit()
        }

        #[skip]
        fn link(&self) -> list::Next<Self> {
            list::Next::<Self>(None)
        }

        fn text(&self) -> String {
            struct Node;
            impl Node {
                fn is_last() -> bool {
                    use list::Next;
                    Next::<Self>(None).0.is_none()
                }
            }
            assert!(Node::is_last() && self.link().0.is_none());
            stringify!(Next<Self>).replace(' ', "")
        }
    }

    impl Knock for Shut {}
    let mut stack = DoorStack::new(Shut);
    assert_eq!(stack.text().unwrap(), "Next<Self>");
    assert!(stack.knock().is_finished());
}

#[test]
fn the_transitions_show_which_next_is_meant() {
    use list::Next;
    use state_stack as machines;

    #[state_machine]
    enum Door {
        #[state(initial)]
        Shut,
    }

    #[state_machine(Door)]
    trait Knock {
        #[transition]
        fn knock(&mut self) -> machines::Next<Self> {
            let (link, next): (Next<Self>, machines::Next<Self>) =
                (Next(None), machines::Next::quit());
            assert!(link.0.is_none());
            next
        }
    }

    impl Knock for Shut {}
    assert!(DoorStack::new(Shut).knock().is_finished());
}

#[test]
fn a_fragment_keeps_its_precedence_in_a_body_that_is_rewritten() {
    macro_rules! door {
        ($sum:expr) => {
            #[state_machine(Door)]
            trait Knock {
                #[transition]
                fn knock(&mut self, out: &mut u8) -> Next<Self> {
                    *out = $sum * 2;
                    Next::<Self>::quit()
                }
            }
        };
    }

    #[state_machine]
    enum Door {
        #[state(initial)]
        Shut,
    }

    door!(1 + 2);
    impl Knock for Shut {}
    let mut out = 0;
    DoorStack::new(Shut).knock(&mut out);
    assert_eq!(out, 6);
}

#[test]
#[allow(clippy::toplevel_ref_arg, clippy::too_many_arguments)]
fn parameters_can_have_attributes_and_patterns() {
    #[derive(Clone)]
    struct Key(u8);
    #[derive(Clone)]
    struct Shift;

    #[state_machine(context = (u8, u8))]
    enum Door {
        #[state(initial)]
        Shut,
    }

    #[state_machine(Door)]
    trait Knock {
        #[transition(bubble)]
        fn knock(
            &mut self,
            (sum, _): &mut (u8, u8),
            Key(key): Key,
            Shift: Shift,
            &[first, ..]: &[u8; 2],
            mut total: u8,
            ref lent: u8,
            whole @ (part, _): (u8, u8),
            #[allow(non_snake_case)] X: u8,
            #[expect(unused_variables)] unused: u8,
        ) -> Option<Next<Self>> {
            total += key + first + *lent + whole.1 + part + X;
            *sum = total;
            None
        }

        #[enter]
        fn enter(&mut self, #[allow(non_snake_case)] Cx: &mut (u8, u8)) {
            Cx.1 = 1;
        }
    }

    impl Knock for Shut {}
    let cx = &mut (0, 0);
    DoorStack::new(cx, Shut).knock(cx, Key(1), Shift, &[2, 0], 4, 8, (16, 32), 64, 0);
    assert_eq!(*cx, (127, 1));
}

#[test]
fn a_unit_struct_may_be_the_pattern_of_a_parameter() {
    struct Tick;

    #[state_machine(context = u8)]
    enum Clock {
        #[state(initial)]
        Running,
    }

    #[state_machine(Clock)]
    trait Timed {
        #[transition]
        fn update(&mut self, ticks: &mut u8, Tick: &Tick) -> Next<Self> {
            *ticks += 1;
            Next::stay()
        }

        #[all]
        fn show(&self, Tick: &mut Tick, Tick: &&Tick, shown: &mut bool) {
            *shown = true;
        }
    }

    impl Timed for Running {}

    let (mut ticks, mut shown) = (0, false);
    let mut stack = ClockStack::new(&mut ticks, Running);
    stack.update(&mut ticks, &Tick);
    stack.show(&mut Tick, &&Tick, &mut shown);
    assert_eq!((ticks, shown), (1, true));
}
