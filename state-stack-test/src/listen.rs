//! Hears the transitions made on this thread, through the runtime's hidden listener.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Once;

use state_stack::__listen;
use state_stack::{Coverage, Machine, Transition};

type Ear = Rc<dyn Fn(usize, &dyn Any)>;

thread_local! {
    /// The runtime takes one listener, but `coverage` and explorers can nest.
    static EARS: RefCell<Vec<Ear>> = const { RefCell::new(Vec::new()) };
}

/// Listens until it is dropped.
pub(crate) struct Listening {
    ear: Ear,
    _in_the_runtime: __listen::Listening,
}

/// Gives `hear` each transition of the machine with this `Id`, and the address of its stack.
pub(crate) fn listen<Id: Copy + 'static>(
    hear: impl Fn(usize, Transition<Id>) + 'static,
) -> Listening {
    let ear: Ear = Rc::new(move |stack, transition| {
        if let Some(transition) = transition.downcast_ref() {
            hear(stack, *transition);
        }
    });
    EARS.with_borrow_mut(|ears| ears.push(Rc::clone(&ear)));
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| __listen::Listening::install(tell_this_thread));
    Listening { ear, _in_the_runtime: __listen::Listening::to_transitions() }
}

/// A stack may move while its thread ends, when the ears are gone already.
fn tell_this_thread(stack: usize, transition: &dyn Any) {
    _ = EARS.try_with(|ears| ears.borrow().iter().for_each(|ear| ear(stack, transition)));
}

impl Drop for Listening {
    fn drop(&mut self) {
        EARS.with_borrow_mut(|ears| ears.retain(|ear| !Rc::ptr_eq(ear, &self.ear)));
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
    let listening = listen(move |_, transition| shared.borrow_mut().record(transition));
    test();
    drop(listening);
    Rc::unwrap_or_clone(coverage).into_inner()
}
