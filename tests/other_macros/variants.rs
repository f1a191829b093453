//! Macros that match on the variants, or build them.

use state_stack::state_machine;

#[test]
fn strum() {
    use strum::{Display, EnumIter, EnumString, IntoEnumIterator};

    #[derive(Debug, PartialEq)]
    struct Seed(u8);

    fn first_level() -> Level {
        Level(Seed(1))
    }

    fn empty_shop() -> Shop {
        Shop::default()
    }

    #[state_machine(id(derive(EnumIter, Display), strum(serialize_all = "lowercase")))]
    #[derive(Debug, PartialEq, EnumString)]
    enum Screen {
        #[state(initial, push(Level, Shop))]
        Title,
        #[strum(default_with = "first_level")]
        Level(Seed),
        #[strum(default_with = "empty_shop")]
        Shop(u8),
    }

    let parsed = ["Title", "Level", "Shop"].map(|name| name.parse::<Screen>().unwrap());
    assert_eq!(parsed, [Title.into(), Level(Seed(1)).into(), Shop(0).into()]);
    assert!(ScreenId::iter().map(|id| id.to_string()).eq(["title", "level", "shop"]));
}

#[test]
fn strum_shows_a_field_through_the_struct() {
    #[state_machine]
    #[derive(strum::Display)]
    enum Screen {
        #[state(initial)]
        #[strum(to_string = "level {0}")]
        Level { number: u8 },
    }

    impl std::fmt::Display for Level {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            self.number.fmt(f)
        }
    }

    assert_eq!(Screen::from(Level { number: 2 }).to_string(), "level 2");
}

#[test]
fn derive_more() {
    use derive_more::{Display, From, IsVariant, TryInto};

    #[state_machine(states(derive(Display)))]
    #[derive(Display, From, IsVariant, TryInto)]
    enum Screen {
        #[state(initial, push(Level, Shop))]
        Title,
        #[derive(Display)]
        #[display("level {number}")]
        Level { number: u8 },
        #[display("{} coins", _0.coins)]
        Shop { coins: u8 },
    }

    let screens = [Screen::from(Title), Level { number: 2 }.into(), Shop { coins: 3 }.into()];
    assert_eq!(screens.each_ref().map(Screen::to_string), ["Title", "level 2", "3 coins"]);
    let [title, level, _] = screens;
    assert!(title.is_title() && Level::try_from(level).is_ok());
}

#[test]
fn bevy_reflect() {
    use bevy_reflect::{GetPath, Reflect};

    #[state_machine(states(derive(Reflect)))]
    #[derive(Reflect)]
    enum Screen {
        #[state(initial)]
        Bag {
            herbs: u8,
            #[reflect(ignore)]
            _cursor: u8,
        },
    }

    let bag = Screen::from(Bag { herbs: 6, _cursor: 0 });
    assert_eq!(bag.path::<u8>(".0.herbs"), Ok(&6));
    assert!(bag.path::<u8>(".0._cursor").is_err());
}

#[test]
fn enum_dispatch_below() {
    #[enum_dispatch::enum_dispatch]
    trait Cost {
        fn cost(&self) -> u8;
    }

    #[state_machine]
    #[enum_dispatch::enum_dispatch(Cost)]
    #[derive(Clone)]
    enum Market {
        #[state(initial)]
        Stall { price: u8 },
    }

    impl Cost for Stall {
        fn cost(&self) -> u8 {
            self.price
        }
    }

    assert_eq!(Market::from(Stall { price: 3 }).cost(), 3);
}

#[test]
fn enum_dispatch_above() {
    #[enum_dispatch::enum_dispatch]
    trait Toll {
        fn toll(&self) -> u8 {
            5
        }
    }

    struct Bridge;
    impl Toll for Bridge {}

    #[enum_dispatch::enum_dispatch(Toll)]
    #[state_machine(without(From))]
    enum Road {
        #[state(initial)]
        Bridge(Bridge),
    }

    assert_eq!(Road::from(Bridge).toll(), 5);
}
