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
fn in_cancel() {
    #[state_machine(driven)]
    enum Screen {
        #[state(initial, push(Count, Pick, Fade, Wipe))]
        Title { heard: String },
        #[state(returns = u8, cancel = Self::NONE + Self::double(3))]
        Count,
        #[state(returns = u8, cancel = Self::NONE + Pick::NONE + Self::OWN)]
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

    impl Dialog for Screen {}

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
    assert_eq!(stack.get::<Title>().unwrap().heard, "7 23 Count Pick ");
}

#[test]
fn in_a_discriminant() {
    #[state_machine(driven)]
    #[derive(PartialEq, PartialOrd)]
    enum Level {
        #[state(initial)]
        Low = Self::FIRST,
        #[state(initial)]
        High = Self::Low as isize + 10,
        #[state(initial)]
        Middle = Level::High as isize - 5,
    }

    impl Level {
        const FIRST: isize = 2;
    }

    assert_eq!([LevelId::Low, LevelId::High, LevelId::Middle].map(|id| id as isize), [2, 12, 7]);
    assert!(Level::from(Low) < Level::from(Middle) && Level::from(Middle) < Level::from(High));
    assert_eq!(format!("{:?}", Level::GRAPH.state(LevelId::Middle).unwrap().id()), "Middle");
}

#[test]
fn a_state_with_no_fields_is_dropped_once_however_it_is_reached() {
    use std::cell::Cell;

    thread_local!(static DROPS: Cell<u8> = const { Cell::new(0) });

    #[state_machine(driven)]
    enum Insect {
        #[state(initial, replace(Moth))]
        Pupa,
        Moth,
    }

    impl Drop for Pupa {
        fn drop(&mut self) {
            DROPS.set(DROPS.get() + 1);
        }
    }

    impl From<Pupa> for Moth {
        fn from(_: Pupa) -> Self {
            Self
        }
    }

    let mut stack = InsectStack::new(Pupa);
    stack.drive(|_: &mut Pupa| Next::replace_into::<Moth>());
    assert!(stack.get::<Pupa>().is_none() && stack.get_mut::<Pupa>().is_none());
    assert_eq!((stack.to_string(), DROPS.get()), ("Moth".to_owned(), 1));
}
