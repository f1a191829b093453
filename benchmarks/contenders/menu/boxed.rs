use super::*;
use crate::dynamic::{Boxed, State, Transition};

macro_rules! states {
    ($($state:ty => $update:ident { $($more:item)* })*) => {$(
        impl State<Key> for $state {
            fn update(&mut self, sum: &mut Checksum, key: Key) -> Transition<Key> {
                self.$update(sum, key).into()
            }

            #[cfg(feature = "hooks")]
            fn on(&mut self, sum: &mut Checksum, hook: Hook) {
                self.hook(sum, hook);
            }

            $($more)*
        }
    )*};
}

states! {
    Field => choose {}
    Items => choose {}
    List => choose {}
    Action => choose {
        fn on_return(&mut self, sum: &mut Checksum, yes: bool) -> Transition<Key> {
            if self.hear(sum, yes) { Transition::Pop } else { Transition::Stay }
        }
    }
    Confirm => answer {}
}

impl<Child: State<Key> + 'static> From<Choice<Child>> for Transition<Key> {
    #[inline(always)]
    fn from(choice: Choice<Child>) -> Self {
        match choice {
            Choice::Stay => Self::Stay,
            Choice::Open(child) => Self::Push(Box::new(child)),
            Choice::Close => Self::Pop,
        }
    }
}

impl From<Option<bool>> for Transition<Key> {
    #[inline(always)]
    fn from(answer: Option<bool>) -> Self {
        answer.map_or(Self::Stay, Self::PopWith)
    }
}

impl Menu for Boxed<Key> {
    fn start(sum: &mut Checksum) -> Self {
        Self::new(sum, Field::default())
    }

    #[inline(never)]
    fn one_frame(&mut self, sum: &mut Checksum, key: Key) -> bool {
        self.update(sum, key)
    }
}
