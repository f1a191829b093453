//! Methods that return a future, or never.

#![deny(warnings)]

use std::cell::Cell;
use std::future::ready;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

use state_stack::{Below, Next, Status, state_machine};

struct Level(u8);

#[state_machine]
enum Screen {
    #[state(initial, push(Level))]
    Title,
    Level(Box<Level>),
}

#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn go(&mut self) -> impl Future<Output = Next<Self>> + Send;

    #[transition]
    fn leave(&mut self) -> Pin<Box<dyn Future<Output = Next<Self>> + '_>> {
        Box::pin(async { Next::quit() })
    }

    fn fetch(&self, calls: &Cell<u8>) -> impl Future<Output = u8> + Send + 'static;

    fn count(
        &mut self,
        #[below] below: Below<'_, Self>,
        out: &Cell<usize>,
    ) -> impl Future<Output = ()> {
        let depth = below.iter().count();
        async move { out.set(depth) }
    }

    fn boxed(&self) -> Pin<Box<dyn Future<Output = u8>>> {
        Box::pin(ready(9))
    }

    fn crash(&self) -> ! {
        panic!("crashed")
    }
}

impl Scene for Title {
    async fn go(&mut self) -> Next<Self> {
        Next::push(Level(7))
    }

    fn fetch(&self, calls: &Cell<u8>) -> impl Future<Output = u8> + Send + 'static {
        calls.set(calls.get() + 1);
        ready(0)
    }
}

impl Scene for Level {
    async fn go(&mut self) -> Next<Self> {
        Next::pop()
    }

    fn fetch(&self, calls: &Cell<u8>) -> impl Future<Output = u8> + Send + 'static {
        calls.set(calls.get() + 10);
        let number = self.0;
        async move { number }
    }
}

fn finish<T>(future: impl Future<Output = T>) -> T {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(value) => value,
        Poll::Pending => panic!("nothing here waits"),
    }
}

#[test]
fn a_future_starts_at_the_call_and_can_outlive_the_stack() {
    let (mut stack, calls) = (ScreenStack::new(Title), Cell::new(0));
    let first = stack.fetch(&calls);
    finish(stack.go());
    let (second, of_the_enum) = (stack.fetch(&calls), stack.top().unwrap().fetch(&calls));
    assert_eq!(finish(stack.leave()), Status::Finished);
    let of_none = stack.fetch(&calls);
    drop(stack);
    assert_eq!(calls.get(), 21);

    let all = move || (finish(first), finish(second), finish(of_the_enum), finish(of_none));
    assert_eq!(std::thread::spawn(all).join().unwrap(), (Some(0), Some(7), 7, None));
}

#[test]
fn a_future_can_borrow_or_be_boxed() {
    let (mut stack, depth) = (ScreenStack::new(Title), Cell::new(9));
    finish(stack.go());
    finish(stack.count(&depth));
    assert_eq!((depth.get(), finish(stack.boxed().unwrap())), (1, 9));
}

#[test]
#[should_panic = "crashed"]
fn a_method_that_never_returns_is_called() {
    ScreenStack::new(Title).crash();
}

#[test]
fn on_a_finished_stack_it_does_return() {
    let stack = ScreenStack::from_states([]).unwrap();
    stack.crash();
    assert!(stack.is_finished());
}
