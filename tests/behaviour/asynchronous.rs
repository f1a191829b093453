//! `async` methods.

use std::future::poll_fn;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use state_stack::{Below, Next, Status, state_machine};

#[state_machine(context = Vec<&'static str>)]
enum Screen {
    #[state(initial, push(Loading))]
    Title,
    #[state(overlay, returns = u8)]
    Loading,
}

#[state_machine(Screen)]
trait Scene {
    #[transition]
    async fn step(&mut self, log: &mut Vec<&'static str>) -> Result<Next<Self>, ()>;

    #[transition(bubble)]
    fn close(&mut self, _: &mut Vec<&'static str>) -> impl Future<Output = Option<Next<Self>>> {
        async { None }
    }

    #[all]
    async fn flush(&mut self, count: &mut u8, #[below] _below: Below<'_, Self>) {
        yield_once().await;
        *count += 1;
    }

    async fn answer(&self) -> u8 {
        42
    }
}

impl Scene for Title {
    async fn step(&mut self, log: &mut Vec<&'static str>) -> Result<Next<Self>, ()> {
        log.push("before");
        yield_once().await;
        log.push("after");
        Ok(Next::push(Loading))
    }

    async fn close(&mut self, _: &mut Vec<&'static str>) -> Option<Next<Self>> {
        Some(Next::quit())
    }
}

impl Scene for Loading {
    async fn step(&mut self, _: &mut Vec<&'static str>) -> Result<Next<Self>, ()> {
        Ok(Next::pop_with(1))
    }
}

impl ScreenOnReturn<Loading> for Title {
    fn on_return(&mut self, log: &mut Vec<&'static str>, _: u8) -> Next<Self> {
        log.push("loaded");
        Next::stay()
    }
}

async fn yield_once() {
    let mut polled = false;
    poll_fn(|_| if std::mem::replace(&mut polled, true) { Poll::Ready(()) } else { Poll::Pending })
        .await;
}

/// The bound is what checks that each of the stack's futures is `Send`.
fn run<T>(future: impl Future<Output = T> + Send, polls: usize) -> Option<T> {
    let mut future = pin!(future);
    (0..polls).find_map(|_| match future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(value) => Some(value),
        Poll::Pending => None,
    })
}

#[test]
fn a_transition_applies_when_its_future_completes() {
    let mut log = Vec::new();
    let mut stack = ScreenStack::new(&mut log, Title);
    assert_eq!(run(stack.step(&mut log), 2), Some(Ok(Status::Changed)));
    assert_eq!(run(stack.step(&mut log), 1), Some(Ok(Status::Changed)));
    assert_eq!(log, ["before", "after", "loaded"]);
}

#[test]
fn a_dropped_future_leaves_the_stack_as_it_was() {
    let mut log = Vec::new();
    let mut stack = ScreenStack::new(&mut log, Title);
    assert_eq!(run(stack.step(&mut log), 1), None);
    assert_eq!((stack.to_string().as_str(), log), ("Title", vec!["before"]));
}

#[test]
fn the_other_kinds_of_method_can_await_too() {
    let mut stack = ScreenStack::from_states([Title.into(), Loading.into()]).unwrap();
    let mut count = 0;
    assert_eq!((run(stack.flush(&mut count), 3), count), (Some(()), 2));
    assert_eq!(run(stack.answer(), 1), Some(Some(42)));
    assert_eq!(run(stack.close(&mut Vec::new()), 1), Some(Some(Status::Finished)));
}
