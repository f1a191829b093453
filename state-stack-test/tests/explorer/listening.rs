//! Which edges count as taken.

use std::sync::Barrier;
use std::thread;

use state_stack::{Edge, Machine, Next, Transition, state_machine};
use state_stack_test::{Explorer, coverage};

use crate::rooms::{self, Field, In, Out, Screen, ScreenStack, doors};
use crate::{assert_mentions, panic_message};

fn names<Id: std::fmt::Display>(edges: impl Iterator<Item = Edge<Id>>) -> Vec<String> {
    edges.map(|edge| edge.to_string()).collect()
}

/// No edge here can be seen by comparing the stack before and after an input.
#[state_machine(driven, context = Vec<String>, observe = log)]
enum Quiz {
    #[state(initial, replace(Desk), push(Question > Sure))]
    Desk,
    #[state(push(Sure), replace(Score))]
    Question,
    #[state(returns = bool)]
    Sure,
    #[state(pop_to(Desk))]
    Score,
}

fn log(lines: &mut Vec<String>, transition: Transition<QuizId>) {
    lines.push(transition.to_string());
}

impl QuizOnReturn<Sure> for Question {
    fn on_return(&mut self, _: &mut Vec<String>, _: bool) -> Next<Self> {
        Next::replace(Score)
    }
}

fn quiz(keys: &[u8]) -> Explorer<'static, Quiz, Vec<String>, u8> {
    let start = || (QuizStack::new(&mut Vec::new(), Desk), Vec::new());
    Explorer::new(start, keys.to_vec(), |stack, log, key| {
        if *key == 0 {
            stack.drive(log, |_: &mut Desk, _| Next::replace(Desk));
        } else {
            stack.drive(log, |_: &mut Desk, _| Next::push_path((Question, Sure)));
            stack.drive(log, |_: &mut Sure, _| Next::pop_with(true));
            stack.drive(log, |_: &mut Score, _| Next::pop_to::<Desk>());
        }
    })
    .budget(500)
}

#[test]
fn it_hears_a_cascade_a_path_a_state_that_replaces_itself_and_drive() {
    quiz(&[0, 1]).run().assert_clean();
    assert_eq!(names(quiz(&[1]).run().missed()), ["Desk -replace-> Desk"]);
    assert_eq!(quiz(&[0]).run().missed().len(), 4);
}

#[test]
fn the_machine_keeps_its_own_observer() {
    let report = quiz(&[0]).invariant("silent", |_, log| log.len() < 3).run();
    assert_eq!(report.findings()[0].inputs(), [0; 3]);
}

#[test]
fn the_pictures_mark_an_edge_with_a_path_and_no_state_that_was_passed_through() {
    let report = quiz(&[0]).run();
    assert_mentions(
        &report.mermaid(),
        &["push: never taken<br>or on to Sure\"| s1\n", "style s1 fill:none"],
    );
    assert_eq!(report.dot().to_string().matches(": never taken").count(), 4);
    assert_mentions(&report.dot(), &[r"push: never taken\nor on to Sure"]);
    assert!(!quiz(&[1]).run().mermaid().to_string().contains("fill:none"));
}

#[test]
fn another_stack_of_the_same_machine_does_not_count() {
    let start = || {
        let mut ghost = ScreenStack::new(Field);
        for step in [In, In, Out, Out] {
            ghost.make(step);
        }
        (ScreenStack::new(Field), ghost)
    };
    let explorer = Explorer::new(start, 0..2, |_, ghost, key| _ = ghost.make(doors(*key)));
    let explorer = explorer.budget(500);
    assert_eq!(explorer.run().missed().len(), 2);
    assert_eq!(explorer.snapshots().run().missed().len(), 2);
}

mod nested {
    use super::*;

    /// Its inner stack may lie at the very address of the outer one.
    #[state_machine(driven)]
    enum Shell {
        #[state(initial, push(Other))]
        Host {
            inner: ScreenStack,
        },
        Other,
    }

    #[test]
    fn another_machine_does_not_count() {
        let start = || (ShellStack::new(Host { inner: ScreenStack::new(Field) }), ());
        let explorer = Explorer::new(start, 0..2, |stack, (), key| {
            stack.get_mut::<Host>().unwrap().inner.make(doors(*key));
        });
        assert_eq!(names(explorer.budget(500).run().missed()), ["Host -push-> Other"]);
    }
}

#[test]
fn a_stack_that_is_lent_to_a_host_is_still_heard() {
    let start = || (QuizStack::new(&mut Vec::new(), Desk), Quiz::empty_stack());
    let explorer = Explorer::new(start, 0..3, |stack, hosted, key| {
        let log = &mut Vec::new();
        std::mem::swap(stack, hosted);
        match key {
            0 => hosted.drive(log, |_: &mut Desk, _| Next::replace(Desk)),
            1 => hosted.drive(log, |_: &mut Desk, _| Next::push_path((Question, Sure))),
            _ => hosted.drive(log, |_: &mut Sure, _| Next::pop_with(true)),
        };
        std::mem::swap(stack, hosted);
    });
    assert_eq!(names(explorer.budget(500).run().missed()), ["Score -pop_to-> Desk"]);
}

#[test]
fn the_edges_that_start_takes_count() {
    let start = || {
        let mut stack = ScreenStack::new(Field);
        stack.make(In);
        (stack, ())
    };
    let explorer = Explorer::new(start, [0], |stack, (), key| _ = stack.make(doors(*key)));
    explorer.budget(100).run().assert_clean();
}

#[test]
fn explorers_on_other_threads_do_not_count() {
    let barrier = Barrier::new(4);
    let explore = |depth: usize| {
        let once = std::sync::Once::new();
        let explorer = rooms::rooms(3, |room, (): &mut (), key| {
            once.call_once(|| _ = barrier.wait());
            assert!(key != 2, "thread {depth}");
            if room as usize >= depth { Out } else { doors(key) }
        });
        let report = explorer.budget(20_000).run();
        assert_mentions(&report, &[&format!("thread {depth}"), "listening.rs:"]);
        report.missed().len()
    };
    let missed = thread::scope(|scope| {
        [0, 1, 2, 3].map(|depth| scope.spawn(move || explore(depth))).map(|it| it.join().unwrap())
    });
    assert_eq!(missed, [2, 1, 0, 0]);
}

#[test]
fn coverage_names_what_a_script_missed() {
    ScreenStack::new(Field).make(In);
    assert_eq!(coverage::<Screen>(|| {}).missed().len(), 2);

    let coverage = coverage::<Screen>(|| _ = ScreenStack::new(Field).make(In));
    assert_eq!(names(coverage.missed()), ["Hall -push-> Cellar"]);
    assert_mentions(&panic_message(|| coverage.assert_complete()), &["Hall -push-> Cellar"]);
}

#[test]
fn coverage_nests_and_outlives_an_explorer_or_a_panic_inside_it() {
    let outer = coverage::<Screen>(|| {
        let mut stack = ScreenStack::new(Field);
        let inner = coverage::<Quiz>(|| {
            stack.make(In);
            quiz(&[0, 1]).run().assert_clean();
        });
        inner.assert_complete();
        panic_message(|| coverage::<Screen>(|| panic!("at depth {}", stack.depth())));
        stack.make(In);
    });
    outer.assert_complete();
}
