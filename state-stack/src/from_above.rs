use core::convert::Infallible;
use core::marker::PhantomData;

/// Stands for any state that sends `S` a result with `pop_to_with`. It has no values.
///
/// ```
/// # use state_stack::{FromAbove, Next, state_machine};
/// #[state_machine(driven)]
/// enum Screen {
///     #[state(initial, push(Shop), receives = u32)]
///     Town { spent: u32 },
///     #[state(push(Till))]
///     Shop,
///     #[state(pop_to(Town))]
///     Till,
/// }
///
/// impl ScreenOnReturn<FromAbove<Self>> for Town {
///     fn on_return(&mut self, price: u32) -> Next<Self> {
///         self.spent += price;
///         Next::stay()
///     }
/// }
///
/// let mut stack = ScreenStack::from_states([Town { spent: 0 }.into(), Shop.into(), Till.into()])?;
/// stack.drive(|_: &mut Till| Next::pop_to_with::<Town>(12));
/// assert_eq!((stack.depth(), stack.get::<Town>().unwrap().spent), (1, 12));
/// # Ok::<(), state_stack::InvalidStack>(())
/// ```
#[derive(Debug)]
pub struct FromAbove<S: ?Sized>(Infallible, PhantomData<fn(&S)>);
