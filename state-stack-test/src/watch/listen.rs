//! Passes on what the runtime's hidden listener hears on this thread.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Once;

use state_stack::__listen::Listening;
use state_stack::{Coverage, Machine};

/// Gets the address of a stack and its `Transition`, or zero and the state that is about to run.
type Callback = Rc<dyn Fn(usize, &dyn Any)>;

thread_local! {
    /// The runtime takes one listener, but `coverage` and explorers can nest.
    static CALLBACKS: RefCell<Vec<Callback>> = const { RefCell::new(Vec::new()) };
}

/// Until it is dropped, its callback is called whenever any thread holds a [`Listening`].
pub(crate) struct Subscription(Callback);

impl Subscription {
    pub fn new(callback: impl Fn(usize, &dyn Any) + 'static) -> Self {
        static INSTALLED: Once = Once::new();
        INSTALLED.call_once(|| Listening::install(tell_this_thread));
        let callback: Callback = Rc::new(callback);
        CALLBACKS.with_borrow_mut(|all| all.push(Rc::clone(&callback)));
        Self(callback)
    }
}

/// A stack may move while its thread ends, when the callbacks are gone already.
fn tell_this_thread(stack: usize, news: &dyn Any) {
    _ = CALLBACKS.try_with(|all| all.borrow().iter().for_each(|callback| callback(stack, news)));
}

impl Drop for Subscription {
    fn drop(&mut self) {
        CALLBACKS.with_borrow_mut(|all| all.retain(|callback| !Rc::ptr_eq(callback, &self.0)));
    }
}

/// Runs `test`, and tells which edges of the machine `M` it never took.
///
/// Every stack of that machine on this thread counts. The machine needs no `observe`.
///
/// ```
#[doc = example_game!()]
/// let coverage = state_stack_test::coverage::<Screen>(|| {
///     let (mut stack, mut game) = start();
///     stack.press(&mut game, Key::Select);
/// });
/// coverage.assert_complete();
/// ```
#[must_use = "call `assert_complete`, or read `missed`"]
pub fn coverage<M: Machine>(test: impl FnOnce()) -> Coverage<M::Id> {
    let coverage = Rc::new(RefCell::new(Coverage::new(M::GRAPH)));
    let shared = Rc::clone(&coverage);
    let subscription = Subscription::new(move |_, news| {
        if let Some(transition) = news.downcast_ref() {
            shared.borrow_mut().record(*transition);
        }
    });
    let listening = Listening::to_transitions();
    test();
    drop((listening, subscription));
    Rc::unwrap_or_clone(coverage).into_inner()
}
