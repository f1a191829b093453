//! This crate passes no input and no result, so both travel in the context, and an answer takes a
//! second update.

use game_state_machine::{State, StateMachine, StateTransition};

use super::*;

pub struct Data {
    sum: Checksum,
    key: Key,
    answer: Option<bool>,
}

pub struct Machine(StateMachine<Data>);

macro_rules! states {
    ($($state:ty => |$this:ident, $data:ident| $update:expr,)*) => {$(
        impl State<Data> for $state {
            fn update(&mut self, $data: &mut Data) -> StateTransition<Data> {
                let $this = self;
                $update
            }

            states!(hooks on_start Enter on_stop Exit on_pause Pause on_resume Resume);
        }
    )*};
    (hooks $($method:ident $hook:ident)*) => {$(
        #[cfg(feature = "hooks")]
        fn $method(&mut self, data: &mut Data) {
            self.hook(&mut data.sum, Hook::$hook);
        }
    )*};
}

states! {
    Field => |field, data| transition(field.choose(&mut data.sum, data.key)),
    Items => |items, data| transition(items.choose(&mut data.sum, data.key)),
    List => |list, data| transition(list.choose(&mut data.sum, data.key)),
    Action => |action, data| match data.answer.take() {
        Some(yes) if action.hear(&mut data.sum, yes) => StateTransition::Pop,
        Some(_) => StateTransition::None,
        None => transition(action.choose(&mut data.sum, data.key)),
    },
    Confirm => |confirm, data| {
        data.answer = confirm.answer(&mut data.sum, data.key);
        if data.answer.is_some() { StateTransition::Pop } else { StateTransition::None }
    },
}

#[inline(always)]
fn transition<Child: State<Data> + 'static>(choice: Choice<Child>) -> StateTransition<Data> {
    match choice {
        Choice::Stay => StateTransition::None,
        Choice::Open(child) => StateTransition::Push(Box::new(child)),
        Choice::Close => StateTransition::Pop,
    }
}

impl Menu for Machine {
    fn start(sum: &mut Checksum) -> Self {
        let mut machine = StateMachine::default();
        let mut data = Data { sum: Checksum(sum.0), key: Key::Nothing, answer: None };
        machine.push(Box::new(Field::default()), &mut data);
        *sum = data.sum;
        Self(machine)
    }

    #[inline(never)]
    fn one_frame(&mut self, sum: &mut Checksum, key: Key) -> bool {
        let mut data = Data { sum: Checksum(sum.0), key, answer: None };
        self.0.update(&mut data);
        if data.answer.is_some() {
            self.0.update(&mut data);
        }
        *sum = data.sum;
        self.0.is_running()
    }
}
