//! Lifetimes and bounds that plain Rust infers or allows.

use std::iter::Peekable;

use state_stack::{Next, state_machine};

#[state_machine]
enum Screen<'a, T, I: Iterator<Item = T>> {
    #[state(initial, push(Feed))]
    List(&'a [T]),
    #[state(overlay, returns = Option<T>)]
    Feed(Peekable<I>),
}

#[state_machine(Screen<'a, T, I>)]
trait Scene<'a, T, I: Iterator<Item = T>> {
    #[transition]
    fn go(&mut self) -> Next<Self> {
        Next::quit()
    }

    #[visible]
    fn lend<'s>(&'s mut self, _pass: &mut Vec<&'s T>) {}
}

impl<'a, T, I: Iterator<Item = T>> Scene<'a, T, I> for List<'a, T> {
    fn lend<'s>(&'s mut self, pass: &mut Vec<&'s T>) {
        pass.extend(self.0);
    }
}

impl<'a, T: 'a, I: Iterator<Item = T>> Scene<'a, T, I> for Feed<I> {
    fn lend<'s>(&'s mut self, pass: &mut Vec<&'s T>) {
        pass.extend(self.0.peek());
    }
}

impl<'a, T, I: Iterator<Item = T>> ScreenOnReturn<'a, T, I, Feed<I>> for List<'a, T> {}

type Numbers<'a> = ScreenStack<'a, u8, std::ops::Range<u8>>;

#[test]
fn a_visible_method_lends_from_every_state_at_once() {
    let mut stack =
        Numbers::from_states([List(&[1]).into(), Feed((2..9).peekable()).into()]).unwrap();
    let mut pass = Vec::new();
    stack.lend(&mut pass);
    assert_eq!(pass, [&1, &2]);
}

#[test]
fn a_stack_is_covariant() {
    fn depth<'a>(stack: &'a Numbers<'a>) -> usize {
        stack.depth()
    }

    let mut stack = Numbers::new(List(&[]));
    assert_eq!(depth(&stack), 1);
    stack.go();
    assert_eq!(depth(&stack), 0);
}

#[test]
fn a_future_that_owns_a_stack_of_static_references_is_send() {
    #[state_machine]
    enum Boot<T: 'static> {
        #[state(initial)]
        Load(T),
    }

    #[state_machine(Boot<T>)]
    trait Step<T: 'static> {
        #[transition]
        async fn step(&mut self) -> Next<Self> {
            Next::quit()
        }
    }

    impl<T: 'static> Step<T> for Load<T> {}

    let mut stack = BootStack::new(Load("level"));
    assert_eq!(stack.get::<Load<_>>().unwrap().0, "level");
    let mut future: std::pin::Pin<Box<dyn Future<Output = _> + Send>> =
        Box::pin(async move { stack.step().await });
    let status =
        future.as_mut().poll(&mut std::task::Context::from_waker(std::task::Waker::noop()));
    assert_eq!(status, state_stack::Status::Finished.into());
}
