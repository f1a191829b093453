//! The explorer sees inside nested stacks and scripts.

use state_stack::{Nested, Next, state_machine};
use state_stack_test::Explorer;
use state_stack_test::FindingKind::{Panic, Trap};

use crate::assert_mentions;
use crate::rooms::found;

#[derive(Default, Clone, Copy)]
struct Bugs {
    is_stuck: bool,
    crashes: bool,
}

#[state_machine(inner, context = Bugs)]
enum Page {
    #[state(initial, push(Video))]
    List,
    #[state(push(Advanced))]
    Video,
    Advanced,
}

#[state_machine(context = Bugs)]
enum Screen {
    #[state(initial, push(Settings, Talk))]
    Field,
    Settings {
        pages: Nested<Page>,
    },
    #[state(script, call(Ask))]
    Talk,
    #[state(returns = u8)]
    Ask,
}

#[state_machine(Page)]
trait Turn {
    #[transition]
    fn turn(&mut self, bugs: &mut Bugs, key: u8) -> Next<Self>;
}

impl Turn for List {
    fn turn(&mut self, _: &mut Bugs, key: u8) -> Next<Self> {
        if key == 2 { Next::push(Video) } else { Next::stay() }
    }
}

impl Turn for Video {
    fn turn(&mut self, _: &mut Bugs, key: u8) -> Next<Self> {
        if key == 3 { Next::push(Advanced) } else { Next::pop() }
    }
}

impl Turn for Advanced {
    fn turn(&mut self, bugs: &mut Bugs, key: u8) -> Next<Self> {
        assert!(!bugs.crashes || key != 4);
        if bugs.is_stuck { Next::stay() } else { Next::pop() }
    }
}

#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn key(&mut self, bugs: &mut Bugs, key: u8) -> Next<Self>;
}

impl Scene for Field {
    fn key(&mut self, _: &mut Bugs, key: u8) -> Next<Self> {
        if key == 0 { Next::push(Settings { pages: Nested::new(List) }) } else { Next::push(Talk) }
    }
}

impl Scene for Settings {
    fn key(&mut self, bugs: &mut Bugs, key: u8) -> Next<Self> {
        if key == 1 && self.pages.depth() == 1 {
            return Next::pop();
        }
        self.pages.turn(bugs, key);
        Next::stay()
    }
}

#[state_machine(Screen)]
impl Talk {
    fn run(&mut self, bugs: &mut Bugs) -> Next<Self> {
        let is_right = call!(Ask) == 3 && call!(Ask) == 1 && call!(Ask) == 4 && call!(Ask) == 1;
        if is_right && call!(Ask) == 5 && call!(Ask) == 2 && call!(Ask) == 0 && call!(Ask) == 5 {
            assert!(!bugs.crashes);
        }
        Next::pop()
    }
}

impl Scene for Ask {
    fn key(&mut self, _: &mut Bugs, key: u8) -> Next<Self> {
        Next::pop_with(key)
    }
}

fn explorer(bugs: Bugs, keys: impl IntoIterator<Item = u8>) -> Explorer<'static, Screen, Bugs, u8> {
    let start = move || (ScreenStack::new(&mut Bugs::default(), Field), bugs);
    Explorer::new(start, keys, |stack, bugs, key| _ = stack.key(bugs, *key))
        .longest_wait(300)
        .budget(20_000)
}

#[test]
fn a_nested_machines_edges_and_states_count() {
    explorer(Bugs::default(), 0..6).home(ScreenId::Field).run().assert_clean();
    let report = explorer(Bugs::default(), 0..3).run();
    assert!(!report.is_clean());
    assert_mentions(
        &report,
        &["| Page::Video -push-> Page::Advanced\n", "| Page::Advanced\n", "4 of 5 edges"],
    );
    explorer(Bugs::default(), 0..3).excuse(PageId::Advanced).run().assert_clean();
    explorer(Bugs::default(), 0..3).excuse(ScreenId::Settings).run().assert_clean();
}

#[test]
fn it_searches_a_nested_stack_and_each_call_of_a_script() {
    let explorer = explorer(Bugs { crashes: true, is_stuck: false }, 0..6);
    for report in [explorer.run(), explorer.fingerprint(|_, _| ()).run()] {
        let [in_a_page, in_the_talk] = &found(&report)[..] else { panic!("{report}") };
        assert_eq!(*in_a_page, (Panic, vec![0, 2, 3, 4]));
        assert_eq!(in_the_talk.1[1..], [3, 1, 4, 1, 5, 2, 0, 5]);
        assert_mentions(
            &report,
            &["in `Page::Advanced`", "Settings[List > Video > Advanced]", "in `Talk`"],
        );
        assert!(!report.to_string().contains("warning"), "{report}");
    }
}

#[test]
fn a_trap_in_a_nested_stack_is_found_also_if_its_owner_is_home() {
    let stuck = || explorer(Bugs { is_stuck: true, crashes: false }, 0..6).home(ScreenId::Field);
    for explorer in [stuck(), stuck().home(ScreenId::Settings), stuck().home(PageId::List)] {
        for report in [explorer.run(), explorer.fingerprint(|_, _| ()).run()] {
            assert_eq!(found(&report), [(Trap, vec![0, 2, 3])], "{report}");
            assert_mentions(&report, &["]: `Page::Advanced` "]);
        }
    }
    stuck().home(PageId::Advanced).run().assert_clean();
}
