//! `Self` in a variant means the enum, in whichever generated item it ends up.

#![deny(warnings)]

use state_stack::{Next, state_machine};

#[test]
fn in_a_discriminant_but_not_in_an_item_nested_there() {
    #[state_machine]
    #[repr(u8)]
    enum Screen {
        #[state(initial, push(Menu))]
        Title = Self::FIRST + 1,
        Menu = {
            struct Offset;
            impl Offset {
                const HALF: u8 = 2;
                const WHOLE: u8 = Self::HALF * 2;
            }
            Self::FIRST + Offset::WHOLE
        },
    }

    impl Screen {
        const FIRST: u8 = 20;
    }

    assert_eq!([ScreenId::Title as u8, ScreenId::Menu as u8], [21, 24]);
}

#[test]
fn in_the_arguments_of_your_own_type() {
    struct Fade<T>(Box<T>);

    #[state_machine(driven)]
    enum Screen {
        #[state(initial, push(Fade))]
        Title,
        Fade(Fade<Self>),
    }

    let mut stack = ScreenStack::new(Title);
    stack.drive(|_: &mut Title| Next::push(Fade(Box::new(Screen::from(Title)))));
    assert_eq!(stack.get::<Fade<Screen>>().unwrap().0.name(), "Title");
}

#[test]
fn in_cancel_unless_the_state_has_that_item() {
    #[state_machine(driven)]
    enum Screen {
        #[state(initial, push(Count, Pick, Fade, Wipe))]
        Title { heard: String },
        #[state(returns = u8, cancel = Self::NONE + Self::double(3))]
        Count,
        #[state(returns = u8, cancel = Self::NONE + Self::OWN)]
        Pick,
        #[state(returns = Self, cancel = Self::Count(Count))]
        Fade,
        #[state(returns = Option<Self>, cancel = Some(Self::from(Pick)))]
        Wipe,
    }

    impl Screen {
        const NONE: u8 = 1;

        fn double(number: u8) -> u8 {
            number * 2
        }
    }

    impl Pick {
        const NONE: u8 = 20;
    }

    trait Dialog {
        const OWN: u8 = 2;
    }

    impl Dialog for Pick {}

    macro_rules! hear {
        ($($child:ident: $result:ident: $ty:ty => $text:expr;)*) => {$(
            impl ScreenOnReturn<$child> for Title {
                fn on_return(&mut self, $result: $ty) -> Next<Self> {
                    self.heard += &format!("{} ", $text);
                    Next::stay()
                }
            }
        )*};
    }

    hear! {
        Count: number: u8 => number;
        Pick: number: u8 => number;
        Fade: screen: Screen => screen.name();
        Wipe: screen: Option<Screen> => screen.unwrap().name();
    }

    let mut stack = ScreenStack::new(Title { heard: String::new() });
    stack.drive(|_: &mut Title| Next::push(Count));
    stack.drive(|_: &mut Count| Next::back());
    stack.drive(|_: &mut Title| Next::push(Pick));
    stack.drive(|_: &mut Pick| Next::back());
    stack.drive(|_: &mut Title| Next::push(Fade));
    stack.drive(|_: &mut Fade| Next::back());
    stack.drive(|_: &mut Title| Next::push(Wipe));
    stack.drive(|_: &mut Wipe| Next::back());
    assert_eq!(stack.get::<Title>().unwrap().heard, "7 22 Count Pick ");
}
