/// A state's place on the stack, for a parameter marked `#[layer]` in a `#[visible]` or `#[all]`
/// method. The stack fills it in.
///
/// ```
#[doc = example_machine!()]
/// #[state_machine(Screen)]
/// trait Draw {
///     #[visible]
///     fn draw(&self, out: &mut Vec<(usize, bool)>, #[layer] layer: Layer) {
///         out.push((layer.index(), layer.is_top()));
///     }
/// }
/// # impl<S: State<Screen>> Draw for S {}
///
/// let stack = ScreenStack::from_states([Field { steps: 0 }.into(), Bag.into()]).unwrap();
/// let mut out = Vec::new();
/// stack.draw(&mut out);
/// assert_eq!(out, [(0, false), (1, true)]);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Layer {
    index: usize,
    is_top: bool,
}

impl Layer {
    /// A layer for calling a state directly, as in a test.
    #[inline]
    #[must_use]
    pub const fn new(index: usize, is_top: bool) -> Self {
        Self { index, is_top }
    }

    /// The position from the bottom of the stack, which is 0.
    #[inline]
    #[must_use]
    pub const fn index(self) -> usize {
        self.index
    }

    /// Whether this is the state that runs.
    #[inline]
    #[must_use]
    pub const fn is_top(self) -> bool {
        self.is_top
    }
}
