//! `call!` in a state's methods, with each other feature. `tests/differential` has its control flow.

use std::collections::hash_map::DefaultHasher;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use state_stack::{
    Below, Coverage, Machine, Nested, Next, Status, Transition, TransitionKind, state_machine,
};

#[derive(Default)]
struct Game {
    log: Vec<String>,
    herb: Rc<u8>,
}

fn observe(game: &mut Game, transition: Transition<ScreenId>) {
    game.log.push(transition.to_string());
}

#[state_machine(context = Game, observe = observe, stack(derive(Hash)))]
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Screen {
    #[state(initial, push(Bag))]
    Field {
        gold: u32,
    },
    #[state(within(Field), call(Ask, Big, Debugger))]
    Bag,
    #[state(returns = u32, cancel = 0, replace(Sure), pop_to(Bag))]
    Ask,
    #[state(returns = u32)]
    Sure,
    Big(Box<Big>),
    #[cfg(any())]
    Debugger,
    #[state(interrupt)]
    Alert,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Big([u8; 32]);

#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn key(&mut self, _: &mut Game, _: char, #[below] _: Below<'_, Self>) -> Next<Self> {
        Next::back()
    }

    #[transition(bubble, past_interrupts)]
    fn tax(&mut self, _: &mut Game, _: (u32, Option<u32>)) -> Option<Next<Self>> {
        None
    }

    #[pause]
    fn pause(&mut self, game: &mut Game) {
        game.log.push("pause".into());
    }

    #[resume]
    fn resume(&mut self, game: &mut Game) {
        game.log.push("resume".into());
    }
}

#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, game: &mut Game, key: char, mut below: Below<'_, Self>) -> Next<Self> {
        let herb: Rc<u8> = game.herb.clone();
        #[cfg(any())]
        let herb = call!(Debugger);
        match key {
            #[cfg(any())]
            'd' => call!(Debugger),
            #[cfg(not(any()))]
            'b' => call!(Big([1; 32])),
            _ => below.within::<Field>().gold += call!(Ask),
        }
        game.log.push(format!("{key} {herb}"));
        Next::stay()
    }

    fn tax(&mut self, game: &mut Game, (base, extra): (u32, Option<u32>)) -> Option<Next<Self>> {
        let question = Ask;
        let sum = base + call!(question as Ask) + extra?;
        game.log.push(sum.to_string());
        Some(Next::pop())
    }
}

impl Scene for Field {}
impl Scene for Ask {}
impl Scene for Sure {}
impl Scene for Big {}
impl Scene for Alert {}

fn waiting(game: &mut Game, key: char) -> ScreenStack {
    let mut stack = ScreenStack::from_states([Field { gold: 1 }.into(), Bag.into()]).unwrap();
    assert_eq!(stack.key(game, key), Status::Changed);
    stack
}

#[test]
fn hooks_and_the_observer_see_a_push_and_a_pop() {
    let game = &mut Game::default();
    let mut stack = waiting(game, 'a');
    assert_eq!(stack.drive(game, |_: &mut Ask, _| Next::pop_with(5)), Some(Status::Changed));
    assert_eq!(game.log, ["pause", "Bag -push-> Ask", "resume", "Ask -pop_with-> Bag", "a 0"]);
    assert_eq!(stack.get(), Some(&Field { gold: 6 }));
}

#[test]
fn a_cancel_and_a_replacement_answer_too() {
    let game = &mut Game::default();
    let mut stack = waiting(game, 'a');
    stack.key(game, 'x');
    assert_eq!(game.log.last().unwrap(), "a 0");

    stack.key(game, 'a');
    stack.drive(game, |_: &mut Ask, _| Next::replace(Sure));
    assert_eq!(stack.key(game, 'x'), Status::Refused);
    stack.drive(game, |_: &mut Sure, _| Next::pop_with(2));
    assert_eq!(stack.get(), Some(&Field { gold: 3 }));
}

#[test]
fn any_other_way_out_drops_the_variables_and_runs_nothing() {
    let ways: [fn(&mut ScreenStack, &mut Game); 6] = [
        |stack, game| _ = stack.drive(game, |_: &mut Ask, _| Next::pop_to::<Bag>()),
        |stack, game| _ = stack.drive(game, |_: &mut Bag, _| Next::uncover()),
        |stack, game| _ = stack.drive(game, |_: &mut Field, _| Next::push(Bag)),
        |stack, game| _ = stack.tax(game, (1, None)),
        |stack, game| stack.quit(game),
        |stack, _| *stack = Screen::empty_stack(),
    ];
    for way in ways {
        let game = &mut Game::default();
        let mut stack = waiting(game, 'a');
        assert_eq!(Rc::strong_count(&game.herb), 2);
        way(&mut stack, game);
        assert_eq!(Rc::strong_count(&game.herb), 1);
        stack.key(game, 'x');
        assert!(!game.log.iter().any(|line| line.starts_with("a ")));
    }
}

#[test]
fn a_bubbling_method_calls_beneath_an_interrupt_and_its_none_is_then_a_stay() {
    let game = &mut Game::default();
    for (extra, after) in [(None, "Field > Bag > Alert"), (Some(20), "Field > Alert")] {
        let mut stack =
            ScreenStack::from_states([Field { gold: 1 }.into(), Bag.into(), Alert.into()]).unwrap();
        assert_eq!(stack.tax(game, (100, extra)), Some(Status::Changed));
        assert_eq!(stack.to_string(), "Field > Bag > Ask > Alert");
        assert_eq!(stack.drive(game, |_: &mut Ask, _| Next::pop_with(3)), Some(Status::Changed));
        assert_eq!(
            (&*stack.to_string(), game.log.contains(&"123".into())),
            (after, extra.is_some())
        );
    }
}

#[test]
fn stacks_differ_by_their_variables() {
    let hash = |stack: &ScreenStack| {
        let mut hasher = DefaultHasher::new();
        stack.hash(&mut hasher);
        hasher.finish()
    };
    let [first, second] = ['x', 'y'].map(|key| waiting(&mut Game::default(), key));
    assert!(first.iter().eq(second.iter()) && first != second && hash(&first) != hash(&second));
    assert!(first.clone() == first && hash(&first.clone()) == hash(&first));
}

#[test]
fn a_navigation_brings_its_calls_along() {
    let game = &mut Game::default();
    let (mut stack, target) = (waiting(game, 'x'), waiting(game, 'y'));
    assert_eq!(stack.navigate(game, target.clone(), |_, _| true), Status::Changed);
    assert_eq!(stack, target);
}

#[test]
fn a_call_can_be_inspected_with_no_stack() {
    let next = Bag.key(&mut Game::default(), 'b', Below::new(&mut []));
    assert_eq!(
        (next.kind(), next.target(), next.state()),
        (TransitionKind::Push, Some(ScreenId::Big), Some(&Big([1; 32])))
    );
}

#[test]
fn the_graph_has_a_call_as_a_push() {
    let bag = Screen::GRAPH.state(ScreenId::Bag).unwrap();
    assert!(
        bag.calls().eq([ScreenId::Ask, ScreenId::Big])
            && bag.edges().map(|it| it.to()).eq(bag.calls())
    );
    assert_eq!(ScreenStack::MAX_DEPTH, Some(4));
    assert!(
        Coverage::new(Screen::GRAPH).missed().any(|edge| edge.to_string() == "Bag -push-> Ask")
    );
    assert!(
        Screen::GRAPH.dot().to_string().contains("call")
            && Screen::GRAPH.mermaid().to_string().contains("call")
    );
}

mod generic {
    use super::*;

    pub trait Store {
        fn put(&mut self, text: String);
    }

    impl Store for Vec<String> {
        fn put(&mut self, text: String) {
            self.push(text);
        }
    }

    #[state_machine(context = impl Store)]
    #[derive(Clone, PartialEq)]
    pub enum Picker<'t, T: Clone>
    where
        T: ToString,
    {
        #[state(initial, call(Choose, Twice), push(Note))]
        List { title: &'t str, items: Vec<T> },
        #[state(returns = T)]
        Choose(T),
        #[state(script, returns = (T, T), call(Choose))]
        Twice(T),
        #[state(script)]
        Note,
    }

    #[state_machine(Picker<'t, T>)]
    pub trait Pick<'t, T: Clone + ToString> {
        #[transition]
        fn go<S: Store>(&mut self, store: &mut S) -> Next<Self>;
    }

    #[state_machine(Picker<'t, T>)]
    impl<'t, T: Clone + ToString> Pick<'t, T> for List<'t, T> {
        fn go<S: Store>(&mut self, store: &mut S) -> Next<Self, Picker<'t, T>> {
            let title: &'t str = self.title;
            let (first, second) = call!(Twice(self.items.remove(0)));
            if self.items.is_empty() {
                call!(Choose(second.clone()));
            }
            store.put(format!("{title} {} {}", first.to_string(), second.to_string()));
            Next::push(Note)
        }
    }

    #[state_machine(Picker<'t, T>)]
    impl<'t, T: Clone + ToString> Twice<T> {
        fn run(&mut self, _: &mut impl Store) -> Next<Self, Picker<'t, T>> {
            Next::pop_with((call!(Choose(self.0.clone())), call!(Choose(self.0.clone()))))
        }
    }

    #[state_machine(Picker<'t, T>)]
    impl Note {
        fn run<'t, T: Clone + ToString>(
            &mut self,
            store: &mut impl Store,
        ) -> Next<Self, Picker<'t, T>> {
            store.put("note".into());
            Next::pop()
        }
    }

    impl<'t, T: Clone + ToString> Pick<'t, T> for Choose<T> {
        fn go<S: Store>(&mut self, _: &mut S) -> Next<Self, Picker<'t, T>> {
            Next::pop_with(self.0.clone())
        }
    }

    #[test]
    fn the_machine_and_its_context_may_be_generic() {
        let (title, log) = (String::from("pick"), &mut Vec::new());
        let mut stack = PickerStack::new(log, List { title: &title, items: vec![7] });
        for _ in 0..4 {
            assert!(stack.clone() == stack && stack.go(log) == Status::Changed);
        }
        assert_eq!(*log, ["pick 7 7", "note"]);
    }
}

/// Its own module has no name for the context, the error or the result.
mod elsewhere {
    mod machine {
        pub struct Frame<'a>(pub &'a mut u8);
        #[derive(Debug, PartialEq)]
        pub(in crate::calling) struct Private(pub u8);

        #[state_stack::state_machine(context = Frame<'_>, inner)]
        pub enum Page {
            #[state(initial, call(Ask))]
            Feed,
            #[state(returns = Private)]
            Ask,
        }

        #[state_stack::state_machine(Page)]
        pub trait Pane {
            #[transition]
            fn go(&mut self, frame: &mut Frame) -> state_stack::Next<Self>;

            #[skip]
            fn bonus(&self) -> u8 {
                10
            }
        }

        impl Pane for Ask {
            fn go(&mut self, _: &mut Frame) -> state_stack::Next<Self> {
                state_stack::Next::pop_with(Private(2))
            }
        }
    }

    use super::{Nested, Next, state_machine};

    #[state_machine(machine::Page)]
    impl machine::Pane for machine::Feed {
        fn go(&mut self, frame: &mut machine::Frame) -> Next<Self> {
            use machine::Ask;
            const ROUNDS: u8 = 1;

            let first = call!(machine::Ask);
            let second = call!(Ask);
            *frame.0 = first.0 + second.0 + self.bonus() * ROUNDS;
            Next::stay()
        }
    }

    #[state_machine(driven, context = machine::Frame<'_>)]
    enum Outer {
        #[state(initial)]
        Tabs(Nested<machine::Page>),
    }

    #[test]
    fn an_inner_stack_calls_from_another_module() {
        let mut count = 0;
        let frame = &mut machine::Frame(&mut count);
        let mut stack = OuterStack::new(frame, Tabs(Nested::new(machine::Feed)));
        for shown in ["Tabs[Feed > Ask]", "Tabs[Feed > Ask]", "Tabs[Feed]"] {
            stack.get_mut::<Tabs>().unwrap().0.go(frame);
            assert_eq!(stack.to_string(), shown);
        }
        assert_eq!(*frame.0, 14);
    }
}
