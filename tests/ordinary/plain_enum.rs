//! An enum that was plain before it was annotated keeps its habits.

use std::collections::HashSet;

use state_stack::state_machine;
use strum::{AsRefStr, EnumCount, EnumIter, EnumString, IntoEnumIterator};

#[state_machine]
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    AsRefStr,
    EnumCount,
    EnumIter,
    EnumString,
)]
#[strum(serialize_all = "snake_case")]
#[repr(u8)]
enum Mode {
    #[state(replace(MainMenu))]
    GameOver = 9,
    #[default]
    #[state(initial, replace(Playing))]
    MainMenu = 1,
    #[strum(serialize = "play")]
    #[state(replace(GameOver))]
    Playing,
}

#[test]
fn default_and_discriminants_pass_to_the_id() {
    assert_eq!((Mode::default(), ModeId::default()), (MainMenu.into(), ModeId::MainMenu));
    assert_eq!([ModeId::GameOver as u8, ModeId::Playing as u8], [9, 2]);
    assert!(ModeId::Playing < ModeId::GameOver && Mode::from(Playing) < Mode::from(GameOver));
    assert_eq!(format!("{:>9}|{:?}", ModeId::Playing, ModeId::Playing), "  Playing|Playing");
    assert_eq!(HashSet::from([Playing, Playing]).len(), 1);
}

#[test]
fn the_graph_finds_states_whose_discriminants_are_out_of_order() {
    for mode in Mode::iter() {
        assert_eq!(Mode::GRAPH.state(mode.id()).unwrap().name(), mode.name());
        assert!(ModeStack::from_states([mode]).is_ok());
    }
}

#[test]
fn third_party_derives_stay_on_the_enum() {
    assert_eq!((Mode::COUNT, Mode::from(MainMenu).as_ref()), (3, "main_menu"));
    assert_eq!("play".parse(), Ok(Mode::from(Playing)));
}

#[test]
fn a_derive_on_a_variant_goes_on_its_struct_alone() {
    #[state_machine]
    #[derive(Debug)]
    enum Screen {
        #[state(initial, replace(Done))]
        #[derive(Default, Clone, Debug)]
        Form {
            age: u8,
        },
        Done = 7,
    }

    assert_eq!((Form::default().clone().age, ScreenId::Done as u8), (0, 7));
}

#[test]
fn self_in_a_field_still_means_the_enum() {
    #[state_machine]
    enum Screen {
        #[state(initial, push(Fade))]
        Title,
        #[state(returns = Self)]
        Fade { then: Box<Self> },
    }

    impl ScreenOnReturn<Fade> for Title {}

    let fade = Fade { then: Box::new(Title.into()) };
    assert_eq!(state_stack::Next::<Fade>::pop_with(*fade.then).result().unwrap().name(), "Title");
}

#[test]
fn helper_attributes_follow_their_derive() {
    #[derive(Debug)]
    struct NoDefault;

    #[state_machine]
    #[derive(Debug, EnumIter)]
    enum Screen {
        #[state(initial, push(Shop))]
        #[cfg_attr(not(test), derive(Debug))]
        #[derive(thiserror::Error)]
        #[error("no connection")]
        Offline,
        #[strum(disabled)]
        Shop { _stock: NoDefault },
    }

    assert_eq!((Offline.to_string().as_str(), Screen::iter().count()), ("no connection", 1));
}
