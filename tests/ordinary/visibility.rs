//! Every visibility, and types that are less visible than the machine.

#![deny(private_interfaces, private_bounds)]
#![allow(clippy::needless_pub_self)]

macro_rules! machine {
    ($vis:vis mod $module:ident) => {
        pub mod $module {
            use state_stack::{Next, state_machine};

            #[state_machine]
            $vis enum Screen {
                #[state(initial, push(Dialog))]
                Home { count: u8 },
                #[state(returns = u8, cancel = 2)]
                Dialog,
            }

            #[state_machine(Screen)]
            $vis trait Scene {
                #[transition]
                fn go(&mut self) -> Next<Self> {
                    Next::back()
                }
            }

            impl Scene for Home {}
            impl Scene for Dialog {}

            impl ScreenOnReturn<Dialog> for Home {
                fn on_return(&mut self, value: u8) -> Next<Self> {
                    self.count += value;
                    Next::stay()
                }
            }

            #[test]
            fn it_runs() {
                let mut stack = ScreenStack::from_states([Home { count: 1 }.into(), Dialog.into()]).unwrap();
                stack.go();
                assert_eq!(stack.get::<Home>().unwrap().count, 3);
            }
        }
    };
}

machine!(mod private);
machine!(pub(self) mod in_self);
machine!(pub(super) mod in_super);
machine!(pub(in crate::visibility) mod in_path);
machine!(pub(crate) mod in_crate);
machine!(pub mod public);

#[test]
fn structs_and_their_fields_are_as_visible_as_the_enum() {
    let mut stack = in_super::ScreenStack::new(in_super::Home { count: 4 });
    assert!(stack.go().is_running());
    assert_eq!(stack.get::<in_super::Home>().unwrap().count, 4);
}

mod renamed_import {
    use super::in_crate::{Dialog, Home, Screen as View, ScreenStack};

    #[state_stack::state_machine(View)]
    trait Size {
        fn size(&self) -> usize {
            size_of_val(self)
        }
    }

    impl Size for Home {}
    impl Size for Dialog {}

    #[test]
    fn a_trait_can_name_the_enum_by_another_name() {
        assert_eq!(ScreenStack::new(Home { count: 0 }).size(), Some(1));
    }
}

pub mod mixed {
    use state_stack::{Next, state_machine};

    pub struct Open;
    struct Secret(u8);

    #[state_machine(context = Secret)]
    enum Private {
        #[state(initial, push(Open))]
        Holder(Secret),
        #[state(returns = Secret)]
        Open(Open),
    }

    #[state_machine(Private)]
    trait Scene {
        #[transition]
        fn go(&mut self, _: &mut Secret) -> Next<Self>;
    }

    impl Scene for Holder {
        fn go(&mut self, _: &mut Secret) -> Next<Self> {
            Next::push(Open)
        }
    }

    impl Scene for Open {
        fn go(&mut self, _: &mut Secret) -> Next<Self> {
            Next::pop_with(Secret(2))
        }
    }

    impl PrivateOnReturn<Open> for Holder {
        fn on_return(&mut self, total: &mut Secret, result: Secret) -> Next<Self> {
            total.0 = self.0.0 + result.0;
            Next::stay()
        }
    }

    #[test]
    fn a_public_state_in_a_private_machine_returns_a_private_result() {
        let total = &mut Secret(0);
        let mut stack = PrivateStack::new(total, Holder(Secret(1)));
        stack.go(total);
        stack.go(total);
        assert_eq!(total.0, 3);
    }

    /// As in a binary, where `pub` is a habit and the other types stay private.
    mod public_enum {
        use super::{Next, state_machine};

        struct Game(u8);
        struct Answer;
        struct Failure;

        #[state_machine(context = Game, error = Failure)]
        pub enum Screen {
            #[state(initial, push(Dialog))]
            Home,
            #[state(returns = Answer, cancel = Answer)]
            Dialog,
        }

        #[state_machine(Screen)]
        trait Scene {
            #[transition]
            fn go(&mut self, game: &mut Game) -> Result<Next<Self>, Failure> {
                game.0 += 1;
                Ok(Next::back())
            }
        }

        impl Scene for Home {}
        impl Scene for Dialog {}

        #[allow(private_interfaces)]
        impl ScreenOnReturn<Dialog> for Home {
            fn on_return(&mut self, _: &mut Game, _: Answer) -> Result<Next<Self>, Failure> {
                Err(Failure)
            }
        }

        #[test]
        fn a_public_machine_has_a_private_context_result_and_error() {
            let mut stack = ScreenStack::from_states([Home.into(), Dialog.into()]).unwrap();
            assert!(stack.go(&mut Game(0)).is_err());
        }
    }
}
