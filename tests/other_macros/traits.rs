//! Macros on the trait and on its methods.

use async_trait::async_trait;
use pollster::block_on;
use state_stack::{Below, Next, Status, state_machine};

macro_rules! in_either_order {
    ($($test:ident: $(#[$attribute:meta])*;)*) => {$(
        #[test]
        fn $test() {
            #[state_machine(context = u8)]
            enum Screen {
                #[state(initial, push(Menu))]
                Title,
                #[state(overlay)]
                Menu,
            }

            $(#[$attribute])*
            trait Scene {
                #[transition]
                async fn go(&mut self, _: &mut u8, _key: &str) -> Next<Self> {
                    Next::quit()
                }

                #[transition(bubble)]
                async fn poll(&mut self, seen: &mut u8, #[below] below: Below<'_, Self>) -> Result<Option<Next<Self>>, ()> {
                    *seen += below.iter().count() as u8 + 1;
                    Ok(None)
                }

                #[visible]
                async fn draw(&self, drawn: &mut u8) {
                    *drawn += 1;
                }
            }

            #[async_trait]
            impl Scene for Title {
                async fn go(&mut self, _: &mut u8, _: &str) -> Next<Self> {
                    Next::push(Menu)
                }
            }
            impl Scene for Menu {}

            let (seen, drawn) = (&mut 0, &mut 0);
            let mut stack = ScreenStack::new(seen, Title);
            assert_eq!(block_on(stack.go(seen, "m")), Status::Changed);
            assert_eq!(block_on(stack.poll(seen)), Ok(None));
            block_on(stack.draw(drawn));
            assert_eq!((*seen, *drawn), (3, 2));
        }
    )*};
}

in_either_order! {
    async_trait_above: #[async_trait] #[state_machine(Screen)];
    async_trait_below: #[state_machine(Screen)] #[async_trait];
}

#[test]
fn mockall_mocks_the_context() {
    #[mockall::automock]
    trait Audio {
        fn play(&mut self, track: u8);
    }

    #[state_machine(context = dyn Audio)]
    enum Screen {
        #[state(initial)]
        Title,
    }

    #[state_machine(Screen)]
    trait Scene {
        #[enter]
        fn enter(&mut self, audio: &mut dyn Audio) {
            audio.play(3);
        }
    }

    impl Scene for Title {}
    let mut audio = MockAudio::new();
    audio.expect_play().withf(|track| *track == 3).once().return_const(());
    ScreenStack::new(&mut audio as &mut dyn Audio, Title);
}

mod mockall_mocks_a_state {
    use state_stack::{Next, state_machine};

    #[state_machine]
    enum Screen {
        #[state(initial, type = MockScene)]
        Any(MockScene),
    }

    #[state_machine(Screen)]
    #[mockall::automock]
    trait Scene {
        #[transition]
        fn press(&mut self, key: char) -> Next<Self>;
    }

    #[test]
    fn below_our_attribute() {
        let mut state = MockScene::new();
        state.expect_press().withf(|key| *key == 'q').once().returning(|_| Next::quit());
        assert!(ScreenStack::new(state).press('q').is_finished());
    }
}

#[test]
fn an_attribute_that_resembles_a_mark_is_left_to_its_crate() {
    use database::{center, transaction};

    /// Any attribute macro that accepts a method will do.
    mod database {
        pub use mockall::{concretize as center, concretize as transaction};
    }

    #[state_machine]
    enum Screen {
        #[state(initial)]
        Title,
    }

    #[state_machine(Screen)]
    trait Scene {
        #[transaction]
        #[transition]
        fn go(&mut self) -> Next<Self> {
            Next::quit()
        }

        #[transaction]
        #[center]
        fn rows(&self) -> u8 {
            2
        }
    }

    impl Scene for Title {}
    let mut stack = ScreenStack::new(Title);
    assert_eq!((stack.rows(), stack.go()), (Some(2), Status::Finished));
}
