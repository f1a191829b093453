//! Random plays of a machine with every feature, against a model of the documented rules.
//!
//! It is built twice. With guards, every transition is planned. Without, the top state takes the
//! short cut, and on the heap the limits are tallied.

macro_rules! machine {
    (options($($options:tt)*), editor($($editor:tt)*), feedback($($feedback:tt)*)) => {
        use serde::{Deserialize, Serialize};
        use state_stack::{Nested, state_machine};

        use crate::voyage::world::{Failed, Page, World};

        #[state_machine(context = World, error = Failed, output = u8, observe = puppets::observe, $($options)*)]
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        pub enum Screen {
            #[state(initial, replace(Home > Folder))]
            Login(u32),
            #[state(initial, push(Folder > Folder > Ask, Tabs), reset(Login), receives = u8)]
            Home(u32),
            #[state(push(Folder, Ask, Alert, Intro), call(Quiz, Story), replace(Editor, Folder), pop_to(Home), at_most = 3)]
            Folder(u32),
            #[state(push(Folder, Discard), call(Quiz, Story), replace(Folder > Folder), at_most = 2, $($editor)*)]
            Editor(u32),
            #[state(returns = bool, cancel = false, within(Editor), push(Peek), pop_to(Home))]
            Discard(u32),
            #[state(within(Editor))]
            Peek(u32),
            #[state(returns = u8, cancel = 0, pop_to(Home))]
            Ask(u32),
            #[state(push(Folder))]
            Tabs(u32, Nested<Page, 2>),
            #[state(interrupt(over = Home), push(Folder), pop_to(Home))]
            Search(u32),
            #[state(interrupt(over = Home), returns = u8)]
            Conflict(u32),
            #[state(interrupt, at_most = 2)]
            Alert(u32),
            #[state(interrupt, transient, reset(Home > Folder))]
            Help(u32),
            #[state(interrupt, push(Unsent), call(Quiz, Story), $($feedback)*)]
            Feedback(u32),
            #[state(returns = bool, cancel = true)]
            Unsent(u32),
            #[state(returns = u8, cancel = 0, replace(Quiz, Story), push(Alert))]
            Quiz(u32),
            #[state(script, returns = u8, call(Riddle, Aside), replace(Quiz), reset(Home > Folder))]
            Story(u32),
            #[state(script, returns = u8, call(Riddle))]
            Aside(u32),
            #[state(returns = u8, cancel = 0)]
            Riddle(u32),
            #[state(script, call(Quiz), replace(Folder))]
            Intro(u32),
        }
    };
}

mod model;
mod world;

#[path = "."]
mod guarded {
    machine!(options(retire = puppets::retire), editor(guard(Discard)), feedback(guard(Unsent)));

    const HAS_GUARDS: bool = true;

    impl ScreenGuard<Discard> for Editor {
        fn before_leaving(&self, _: &World) -> Option<Discard> {
            super::model::question_of(self.0).map(Discard)
        }
    }

    impl ScreenGuard<Unsent> for Feedback {
        fn before_leaving(&self, _: &World) -> Option<Unsent> {
            super::model::question_of(self.0).map(Unsent)
        }
    }

    mod calls;
    mod properties;
    mod puppets;
}

#[path = "."]
#[allow(clippy::duplicate_mod)]
mod unguarded {
    machine!(options(heap), editor(), feedback());

    const HAS_GUARDS: bool = false;

    mod calls;
    mod properties;
    mod puppets;
}
