//! A user's crate at its strictest: `no_std`, no allocator, the runtime under another name, and
//! lints that no `allow` can lift. One package builds it for each edition.

#![no_std]
#![forbid(
    missing_docs,
    unreachable_pub,
    missing_debug_implementations,
    elided_lifetimes_in_paths,
    unsafe_code,
    private_interfaces,
    private_bounds,
    non_local_definitions,
    trivial_casts,
    clippy::pedantic
)]
// serde's derives emit an `allow` from this group.
#![cfg_attr(not(feature = "saving"), forbid(unused))]
#![deny(warnings, unused_qualifications)]

use machines::{state_machine, Below, FromAbove, Layer, Next, Transition, TransitionKind};

/// What the states share.
#[derive(Debug, Default)]
pub struct Game {
    /// How many transitions there have been.
    pub moves: u8,
}

/// A state with a type of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "saving", derive(serde::Serialize, serde::Deserialize))]
pub struct Help;

/// A public machine with every option.
#[state_machine(crate = machines, context = Game, error = core::fmt::Error, observe = count)]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
#[cfg_attr(feature = "saving", derive(serde::Serialize, serde::Deserialize))]
pub enum Screen {
    /// The title.
    #[default]
    #[state(initial, replace(Field))]
    Title,
    /// The field.
    #[state(push(Confirm))]
    Field {
        /// How far the hero has walked.
        steps: u32,
    },
    /// A question.
    #[state(overlay, returns = bool, cancel = Self::NO, within(Field), pop_to(Field))]
    Confirm(u8),
    /// The manual.
    #[state(interrupt, reset(Title))]
    Help(Help),
}

impl Screen {
    const NO: bool = false;
}

const fn count(game: &mut Game, _: Transition<ScreenId>) {
    game.moves += 1;
}

/// Every kind of method.
#[state_machine(Screen, crate = machines)]
pub trait Scene {
    /// Goes on.
    ///
    /// # Errors
    ///
    /// If `on_return` fails.
    #[transition]
    fn go(&mut self, _: &mut Game) -> Result<Next<Self>, core::fmt::Error> {
        Ok(Next::back())
    }

    /// Reaches every state.
    ///
    /// # Errors
    ///
    /// If `on_return` fails.
    #[transition(bubble)]
    fn hurt(&mut self, _: &mut Game, _amount: u8) -> Result<Option<Next<Self>>, core::fmt::Error> {
        Ok(None)
    }

    /// Adds up the layers.
    #[visible]
    fn draw(&self, sum: &mut usize, #[layer] layer: Layer) {
        *sum += layer.index();
    }

    /// Passes the time.
    #[all]
    fn wait(&mut self, #[below] _below: Below<'_, Self>) {}

    /// How large the state is.
    fn size(&self) -> usize {
        size_of_val(self)
    }

    /// Starts to load, unlike [`Self::size`].
    #[allow(unused_qualifications, reason = "`Future` is not in the prelude of 2021")]
    fn load(&self, _name: &str) -> impl core::future::Future<Output = u8> + Send {
        async { 0 }
    }

    /// Gives up.
    fn halt(&self) -> ! {
        unimplemented!()
    }

    /// Runs first.
    #[enter]
    fn enter(&mut self, _: &mut Game) {}
}

impl Scene for Title {
    fn go(&mut self, _: &mut Game) -> Result<Next<Self>, core::fmt::Error> {
        Ok(Next::replace(Field { steps: 0 }))
    }
}

impl Scene for Field {
    fn go(&mut self, _: &mut Game) -> Result<Next<Self>, core::fmt::Error> {
        Ok(Next::push(Confirm(0)))
    }
}

impl Scene for Confirm {}
impl Scene for Help {}
impl ScreenOnReturn<Confirm> for Field {}

/// Loads a stack and saves it again.
///
/// # Errors
///
/// If the input is no stack.
#[cfg(feature = "saving")]
pub fn copy<'de, D: serde::Deserializer<'de>, S: serde::Serializer>(
    from: D,
    to: S,
) -> Result<Result<S::Ok, S::Error>, D::Error> {
    let stack: ScreenStack = serde::Deserialize::deserialize(from)?;
    Ok(serde::Serialize::serialize(&stack, to))
}

/// A private machine that uses almost nothing of what is generated for it.
mod private {
    use machines::{state_machine, Next};

    #[state_machine(crate = machines)]
    enum Blink<'a> {
        #[state(initial, replace(Off))]
        On(&'a u8),
        Off,
    }

    #[state_machine(Blink<'a>, crate = machines)]
    trait Tick<'a> {
        #[transition]
        fn tick(&mut self, _seen: &mut Option<&'a u8>) -> Next<Self> {
            Next::quit()
        }
    }

    impl<'a> Tick<'a> for On<'a> {
        fn tick(&mut self, seen: &mut Option<&'a u8>) -> Next<Self, Blink<'a>> {
            *seen = Some(self.0);
            Next::replace(Off)
        }
    }

    impl Tick<'_> for Off {}

    /// The value that a lit lamp holds.
    #[must_use]
    pub fn blink(value: &u8) -> Option<&u8> {
        let mut seen = None;
        BlinkStack::new(On(value)).tick(&mut seen);
        seen
    }
}

pub use private::blink;

/// A public machine that the host drives, with every option for going further.
#[state_machine(crate = machines, driven, output = u8, retire = forget, stack(derive(Default, Hash)))]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tree {
    /// Where it starts.
    #[state(initial, push(Node > Node), receives = u8)]
    Root,
    /// A level.
    #[state(push(Node), pop_to(Root), at_most = 3)]
    Node,
    /// A search of the levels.
    #[state(interrupt(over = Node))]
    Search,
}

const fn forget(_: Tree, _: TransitionKind) {}

impl TreeOnReturn<FromAbove<Self>> for Root {
    fn on_return(&mut self, value: u8) -> Next<Self> {
        Next::quit_with(value)
    }
}

/// Sends `value` from the top of a path out of the machine.
#[must_use]
pub fn send(value: u8) -> Option<u8> {
    let mut stack = TreeStack::new(Root);
    stack.drive(|_: &mut Root| Next::push_path((Node, Node)));
    stack.drive(|_: &mut Node| Next::pop_to_with::<Root>(value));
    stack.take_output()
}

/// A machine whose methods cannot fail, which gives them other bodies.
#[state_machine(crate = machines)]
#[derive(Debug, Clone, Copy)]
pub enum Lamp {
    /// It shines.
    #[state(initial)]
    Lit,
}

/// What a lamp does.
#[state_machine(Lamp, crate = machines)]
pub trait Shine {
    /// Goes on.
    #[transition]
    fn flicker(&mut self) -> Next<Self> {
        Next::stay()
    }

    /// Reaches every state.
    #[transition(bubble)]
    fn cut(&mut self) -> Option<Next<Self>> {
        None
    }

    /// Shows it.
    ///
    /// # Errors
    ///
    /// Never.
    #[visible]
    fn show(&self) -> core::fmt::Result {
        Ok(())
    }
}

impl Shine for Lit {}

/// A machine that is visible to the crate, and has no derives.
mod crate_wide {
    #[machines::state_machine(crate = machines)]
    pub(super) enum Alone {
        #[state(initial)]
        Only,
    }
}

/// The name of the one state of a machine that has no trait.
#[must_use]
pub fn only() -> &'static str {
    crate_wide::Alone::from(crate_wide::Only).name()
}

#[test]
fn the_machines_run() {
    let game = &mut Game::default();
    let mut stack = ScreenStack::new(game, Title);
    for _ in 0..3 {
        assert!(stack.go(game).unwrap().is_running());
    }
    assert_eq!((game.moves, stack.depth(), stack.size()), (4, 1, Some(4)));
    assert_eq!((blink(&7), only(), send(3)), (Some(&7), "Only", Some(3)));
}
