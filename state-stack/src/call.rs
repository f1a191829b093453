/// Pushes a state, and goes on from here when that pops. Its value is the state's result, or `()`.
///
/// It works in the transition methods of an impl with `#[state_machine(Screen)]`, and needs no import.
/// The caller declares `call(Confirm)`. While it waits, the method is plain data in the stack.
///
/// | Form | For |
/// |---|---|
/// | `call!(Confirm("Sure?"))` | an expression that starts with the state's name |
/// | `call!(question as Confirm)` | any other expression |
/// | `call!('toll: Confirm("Pay?"))` | a call that old saves find again after its text has changed |
///
/// ```
/// use state_stack::{Next, state_machine};
///
/// #[state_machine]
/// enum Screen {
///     #[state(initial, call(Confirm))]
///     Bag { herbs: u32 },
///     #[state(returns = bool)]
///     Confirm,
/// }
///
/// #[state_machine(Screen)]
/// trait Scene {
///     #[transition]
///     fn key(&mut self, key: char) -> Next<Self>;
/// }
///
/// #[state_machine(Screen)]
/// impl Scene for Bag {
///     fn key(&mut self, key: char) -> Next<Self> {
///         if key == 'd' && call!(Confirm) {
///             self.herbs -= 1;
///         }
///         Next::stay()
///     }
/// }
/// # impl Scene for Confirm {
/// #     fn key(&mut self, key: char) -> Next<Self> { Next::pop_with(key == 'y') }
/// # }
///
/// let mut stack = ScreenStack::new(Bag { herbs: 3 });
/// stack.key('d');
/// stack.key('y');
/// assert_eq!(stack.get::<Bag>().unwrap().herbs, 2);
/// ```
#[macro_export]
macro_rules! call {
    ($($state:tt)*) => {
        ::core::compile_error!(
            "`call!` works only in a method that is written out in a marked impl: put `#[state_machine(Screen)]` on that impl, with your enum's name"
        )
    };
}
