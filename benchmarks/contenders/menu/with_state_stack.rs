use state_stack::{Next, state_machine};

use super::*;

#[state_machine(context = Checksum)]
#[allow(clippy::large_enum_variant)]
pub enum Screen {
    #[state(initial, push(Items))]
    Field(Field),
    #[state(push(List))]
    Items(Items),
    #[state(push(Action))]
    List(List),
    #[state(push(Confirm))]
    Action(Action),
    #[state(returns = bool)]
    Confirm(Confirm),
}

#[cfg(not(feature = "hooks"))]
use Sized as Hooked;

#[state_machine(Screen)]
trait Scene: Hooked {
    #[transition]
    fn press(&mut self, sum: &mut Checksum, key: Key) -> Next<Self>;

    #[cfg(feature = "hooks")]
    #[enter]
    fn enter(&mut self, sum: &mut Checksum) {
        self.hook(sum, Hook::Enter);
    }

    #[cfg(feature = "hooks")]
    #[exit]
    fn exit(&mut self, sum: &mut Checksum) {
        self.hook(sum, Hook::Exit);
    }

    #[cfg(feature = "hooks")]
    #[pause]
    fn pause(&mut self, sum: &mut Checksum) {
        self.hook(sum, Hook::Pause);
    }

    #[cfg(feature = "hooks")]
    #[resume]
    fn resume(&mut self, sum: &mut Checksum) {
        self.hook(sum, Hook::Resume);
    }
}

macro_rules! menus {
    ($($state:ty),*) => {$(
        impl Scene for $state {
            #[cfg_attr(feature = "outlined", inline(never))]
            fn press(&mut self, sum: &mut Checksum, key: Key) -> Next<Self> {
                match self.choose(sum, key) {
                    Choice::Stay => Next::stay(),
                    Choice::Open(child) => Next::push(child),
                    Choice::Close => Next::pop(),
                }
            }
        }
    )*};
}

menus!(Field, Items, List, Action);

impl Scene for Confirm {
    #[cfg_attr(feature = "outlined", inline(never))]
    fn press(&mut self, sum: &mut Checksum, key: Key) -> Next<Self> {
        match self.answer(sum, key) {
            Some(yes) => Next::pop_with(yes),
            None => Next::stay(),
        }
    }
}

impl ScreenOnReturn<Confirm> for Action {
    #[cfg_attr(feature = "outlined", inline(never))]
    fn on_return(&mut self, sum: &mut Checksum, yes: bool) -> Next<Self> {
        if self.hear(sum, yes) { Next::pop() } else { Next::stay() }
    }
}

impl Menu for ScreenStack {
    fn start(sum: &mut Checksum) -> Self {
        Self::new(sum, Field::default())
    }

    #[inline(never)]
    fn one_frame(&mut self, sum: &mut Checksum, key: Key) -> bool {
        self.press(sum, key).is_running()
    }
}
