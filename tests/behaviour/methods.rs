//! Methods other than plain transitions, and the parameters that the stack fills in.

use std::fmt::{Display, Write};

use state_stack::{Below, Layer, Next, Status, state_machine};

#[state_machine]
#[derive(Debug)]
pub enum Screen {
    #[state(initial, push(Level))]
    World { ticks: u32 },
    #[state(push(Menu), within(World))]
    Level { score: u32 },
    #[state(overlay, within(Level, World), pop_to(World))]
    Menu,
}

#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn cheat(&mut self, #[below] _below: Below<'_, Self>, _points: impl Into<u32>) -> Next<Self> {
        Next::stay()
    }

    #[transition(bubble)]
    fn offer(&mut self, _gift: String, asked: &mut u32) -> Option<Next<Self>> {
        *asked += 1;
        None
    }

    fn label(&self) -> &str;

    fn rename<T: Display, const N: usize>(&mut self, parts: [T; N]) -> String {
        parts.iter().fold(self.label().to_owned(), |all, part| format!("{all}{part}"))
    }

    #[visible]
    fn draw(&self, out: &mut String, #[layer] layer: Layer, suffix: String) {
        let marker = if layer.is_top() { "*" } else { "" };
        write!(out, "{}{}{marker}{suffix}", layer.index(), self.label()).unwrap();
    }

    #[all]
    fn report(&mut self, out: &mut Vec<String>, #[below] below: Below<'_, Self>) {
        out.push(format!("{} on {below:?}", self.label()));
    }

    fn count(&self, calls: &mut u32) {
        *calls += 1;
    }

    #[skip]
    fn depth(&self) -> Next<Self> {
        Next::back()
    }

    fn top() -> u8 {
        7
    }
}

impl Scene for World {
    fn offer(&mut self, gift: String, _: &mut u32) -> Option<Next<Self>> {
        (gift == "key").then(|| Next::push(Level { score: 100 }))
    }

    fn label(&self) -> &str {
        "world"
    }
}

impl Scene for Level {
    fn label(&self) -> &str {
        "level"
    }
}

impl Scene for Menu {
    fn cheat(&mut self, mut below: Below<'_, Self>, points: impl Into<u32>) -> Next<Self> {
        below.within::<Level>().score += points.into();
        below.get_mut::<World>().unwrap().ticks = below.get::<Level>().unwrap().score;
        assert!(below.get::<Menu>().is_none());
        Next::pop_to::<World>()
    }

    fn label(&self) -> &str {
        "menu"
    }
}

fn stack() -> ScreenStack {
    let states = [World { ticks: 0 }.into(), Level { score: 1 }.into(), Menu.into()];
    ScreenStack::from_states(states).unwrap()
}

#[test]
fn an_unmarked_method_goes_to_the_top_state_if_there_is_one() {
    let (mut stack, mut calls) = (stack(), 0);
    assert_eq!(stack.label(), Some("menu"));
    assert_eq!(stack.rename([1, 2]).as_deref(), Some("menu12"));
    let () = stack.count(&mut calls);
    stack.quit();
    stack.count(&mut calls);
    assert_eq!((stack.label(), calls), (None, 1));
}

#[test]
fn visible_methods_get_their_layer_and_a_clone_of_each_argument() {
    let mut out = String::new();
    stack().draw(&mut out, ";".to_owned());
    assert_eq!(out, "1level;2menu*;");
}

#[test]
fn all_methods_go_bottom_first_and_see_what_is_below() {
    let mut out = Vec::new();
    stack().report(&mut out);
    assert_eq!(out, ["world on []", "level on [World]", "menu on [World, Level]"]);
}

#[test]
fn a_state_changes_the_states_below_it() {
    let mut stack = stack();
    assert_eq!(stack.cheat(9_u8), Status::Changed);
    assert_eq!(format!("{stack:?}"), "[World(World { ticks: 10 })]");
}

#[test]
fn a_call_bubbles_until_a_state_takes_it() {
    let (mut stack, mut asked) = (stack(), 0);
    assert_eq!(stack.offer("rock".to_owned(), &mut asked), None);
    assert_eq!(stack.offer("key".to_owned(), &mut asked), Some(Status::Changed));
    assert_eq!((asked, stack.depth(), stack.get::<Level>().unwrap().score), (4, 2, 100));
}

#[test]
fn methods_are_callable_on_the_enum_too() {
    let (screen, mut out) = (Screen::from(Menu), String::new());
    screen.draw(&mut out, Layer::new(4, false), String::new());
    assert_eq!((screen.label(), out.as_str()), ("menu", "4menu"));
}

#[test]
fn helpers_stay_off_the_stack() {
    assert_eq!((stack().depth(), stack().top().map(Screen::name)), (3, Some("Menu")));
    assert_eq!((Menu.depth().kind().to_string().as_str(), Menu::top()), ("back", 7));
}

mod elsewhere {
    #[state_stack::state_machine(super::Screen)]
    trait Weigh {
        #[all]
        fn weigh(&self, total: &mut usize) {
            *total += size_of_val(self);
        }
    }

    impl<S: state_stack::State<super::Screen>> Weigh for S {}
}

#[test]
fn a_further_trait_adds_methods_from_another_module() {
    let mut total = 0;
    stack().weigh(&mut total);
    assert_eq!(total, 8);
}
