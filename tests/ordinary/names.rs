//! Names that could collide with the prelude's, the runtime's or the macro's own.

/// A machine with every kind of generated code, written with absolute paths only.
macro_rules! machine_with_states {
    ($($state:ident)*) => {
        #[::state_stack::state_machine(context = u8, observe = observe)]
        #[derive(::core::fmt::Debug, ::core::clone::Clone, ::core::cmp::PartialEq, ::core::cmp::Eq)]
        enum Screen {
            #[state(initial, push(Dialog, $($state),*), replace(Home))]
            Home,
            #[state(returns = u8, cancel = 1, overlay)]
            Dialog(::std::boxed::Box<own::Dialog>),
            #[state(interrupt, reset(Home))]
            Paused,
            $(#[state(pop_to(Home), within(Home))] $state,)*
        }

        mod own {
            #[derive(::core::fmt::Debug, ::core::clone::Clone, ::core::cmp::PartialEq, ::core::cmp::Eq)]
            pub struct Dialog;
        }

        fn observe(count: &mut u8, _: ::state_stack::Transition<ScreenId>) {
            *count += 1;
        }

        #[::state_stack::state_machine(Screen)]
        trait Scene {
            #[transition]
            fn go(&mut self, _: &mut u8) -> ::core::result::Result<::state_stack::Next<Self>, ()> {
                ::core::result::Result::Ok(::state_stack::Next::back())
            }

            #[transition(bubble)]
            fn hurt(&mut self, _: &mut u8, _amount: u8) -> ::core::option::Option<::state_stack::Next<Self>> {
                ::core::option::Option::None
            }

            #[visible]
            fn draw(&self, #[layer] _layer: ::state_stack::Layer) -> ::core::fmt::Result {
                ::core::result::Result::Ok(())
            }

            fn size(&mut self, #[below] _below: ::state_stack::Below<'_, Self>) -> u8 {
                0
            }

            #[exit]
            fn exit(&mut self, count: &mut u8) {
                *count += 10;
            }
        }

        impl Scene for Home {}
        impl Scene for own::Dialog {}
        impl Scene for Paused {}
        $(impl Scene for $state {})*
        impl ScreenOnReturn<own::Dialog> for Home {}

        #[::core::prelude::v1::test]
        fn it_runs() {
            let states = [::core::convert::From::from(Home), ::core::convert::From::from(own::Dialog)];
            let (mut stack, mut count) = (ScreenStack::from_states(states).unwrap(), 0);
            ::core::assert!(stack.hurt(&mut count, 1).is_none() && stack.draw().is_ok());
            stack.go(&mut count).unwrap();
            ::core::assert_eq!((count, stack.size().unwrap(), stack.depth()), (11, 0, 1));
        }
    };
}

mod states_named_like_the_prelude {
    machine_with_states! {
        Result Option Some None Ok Err Box Vec From Into Default Clone Debug Display Sized Send
        Iterator IntoIterator Drop Fn Eq PartialEq Deref Formatter Infallible
    }
}

mod states_named_like_the_runtime {
    machine_with_states! {
        Stack State Next Status Machine Graph Layer Below Transition Initial Interrupt Push Pop
        Replace Reset Overlay Returns Cancel Shared Within Context Hooks Step Variant Ref Mut Id
        Slots Target Child C S T M Never ScreenResult ScreenOn
    }
}

mod aliases_and_imports {
    #![allow(dead_code, unused_imports, unused_macros, non_camel_case_types)]

    use std::cmp::Ordering::{Equal as None, Greater as Ok, Less as Some};
    use std::fmt::Result;
    type Option = ();
    type Box = ();
    mod core {}
    mod state_stack {}
    mod serde {}

    macro_rules! unreachable {
        () => {};
    }

    machine_with_states!();
}

mod methods_and_parameters {
    use state_stack::{Below, Layer, Next, Status, state_machine};

    #[state_machine(context = String)]
    enum Screen {
        #[state(initial)]
        Only,
    }

    #[state_machine(Screen)]
    trait Scene {
        #[transition]
        fn reset(&mut self, stack: &mut String, top: u8, next: u8, state: u8) -> Next<Self> {
            *stack += &format!("{top}{next}{state}");
            Next::stay()
        }

        #[transition(bubble)]
        fn quit(
            &mut self,
            index: &mut String,
            (step, previous): (u8, u8),
            _: u8,
            mut below: u8,
            arg2: u8,
        ) -> Option<Next<Self>> {
            below += 1;
            *index += &format!("{step}{previous}{below}{arg2}");
            None
        }

        #[all]
        fn iter(&mut self, layer: &mut usize, #[layer] at: Layer, #[below] _b: Below<'_, Self>) {
            *layer += at.index() + 1;
        }

        fn depth(&self) -> &'static str {
            "deep"
        }

        fn id(&self) -> u8 {
            5
        }

        fn name(&self, _name: u8, name: u8, r#type: u8, _fn: u8) -> u8 {
            name + r#type
        }

        fn deref(&self) -> u8 {
            6
        }

        fn clone(&self) -> u8 {
            7
        }

        fn fmt(&self, [first, ..]: [u8; 2], &second: &u8) -> u8 {
            first + second
        }
    }

    impl Scene for Only {}

    #[test]
    fn the_users_names_win() {
        let (mut log, mut layers) = (String::new(), 0);
        let mut stack = ScreenStack::new(&mut log, Only);
        assert_eq!(stack.reset(&mut log, 1, 2, 3), Status::Unchanged);
        assert_eq!(stack.quit(&mut log, (4, 5), 0, 5, 7), None);
        stack.iter(&mut layers);
        assert_eq!((log.as_str(), layers), ("1234567", 1));
        assert_eq!((stack.depth(), (*stack).depth()), (Some("deep"), 1));
        let answers = [stack.id(), stack.deref(), stack.clone(), stack.name(0, 4, 4, 0)];
        assert_eq!((answers, stack.fmt([4, 0], &5)), ([5, 6, 7, 8].map(Some), Some(9)));
        assert_eq!(stack.top().map(|top| (top.id(), top.name())), Some((ScreenId::Only, "Only")));
    }
}

#[test]
#[allow(non_camel_case_types)]
fn raw_and_non_ascii_identifiers() {
    use state_stack::{Next, state_machine};

    #[state_machine]
    enum 画面 {
        #[state(initial, push(r#match, r#Café))]
        タイトル,
        #[state(replace(r#gen))]
        r#match {
            r#type: u8,
        },
        r#gen,
        Café,
    }

    #[state_machine(画面)]
    trait r#Scène {
        #[transition]
        fn r#move(&mut self, r#in: u8) -> Next<Self> {
            if r#in == 0 { Next::back() } else { Next::stay() }
        }
    }

    impl Scène for タイトル {
        fn r#move(&mut self, r#type: u8) -> Next<Self> {
            Next::push(r#match { r#type })
        }
    }

    impl Scène for r#match {}
    impl Scène for r#gen {}
    impl Scène for Café {}

    let mut stack = 画面Stack::new(タイトル);
    stack.r#move(3);
    assert_eq!(
        (stack.to_string().as_str(), stack.get::<r#match>().unwrap().r#type),
        ("タイトル > match", 3)
    );
}
