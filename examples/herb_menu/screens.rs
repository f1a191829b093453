//! The states, and what each does with a key. Nothing here knows about the terminal.

use serde::{Deserialize, Serialize};
use state_stack::{Next, state_machine};

use crate::confirm::Confirm;
use crate::game::{Category, Game, Item};
use crate::input::{Cursor, Key};

#[state_machine(context = Game)]
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Screen {
    #[state(initial, push(Items), call(Confirm))]
    Field,

    #[state(overlay, push(List))]
    Items { cursor: Cursor },

    #[state(overlay, push(Action))]
    List { category: Category, cursor: Cursor },

    #[state(overlay, call(Confirm), pop_to(Field))]
    Action { item: Item, cursor: Cursor },

    #[state(overlay, returns = bool, cancel = false)]
    Confirm(Confirm),
}

#[state_machine(Screen)]
pub trait Scene {
    #[transition]
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self>;

    /// Written once for every menu: it closes the menu, or answers a dialog with its `cancel`.
    #[transition]
    fn escape(&mut self, _game: &mut Game) -> Next<Self> {
        Next::back()
    }

    #[resume]
    fn refresh(&mut self, _game: &mut Game) {}
}

#[state_machine(Screen)]
impl Scene for Field {
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self> {
        match key {
            Key::Up => game.walk(0, -1),
            Key::Down => game.walk(0, 1),
            Key::Left => game.walk(-1, 0),
            Key::Right => game.walk(1, 0),
            Key::Select => return Next::push(Items { cursor: Cursor::TOP }),
        }
        Next::stay()
    }

    fn escape(&mut self, _: &mut Game) -> Next<Self> {
        if call!(Confirm::new("Leave the game?")) { Next::quit() } else { Next::stay() }
    }
}

impl Scene for Items {
    fn press(&mut self, _: &mut Game, key: Key) -> Next<Self> {
        match self.cursor.choose(&Category::ALL, key) {
            Some(category) => Next::push(List { category, cursor: Cursor::TOP }),
            None => Next::stay(),
        }
    }
}

impl Scene for List {
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self> {
        match self.cursor.choose(&game.items(self.category), key) {
            Some(item) => Next::push(Action { item, cursor: Cursor::TOP }),
            None => Next::stay(),
        }
    }

    /// The item under the cursor may be gone now.
    fn refresh(&mut self, game: &mut Game) {
        self.cursor.keep_within(game.items(self.category).len());
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Verb {
    Use,
    Give,
    Discard,
}

impl Verb {
    pub const ALL: [Self; 3] = [Self::Use, Self::Give, Self::Discard];
}

#[state_machine(Screen)]
impl Scene for Action {
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self> {
        match self.cursor.choose(&Verb::ALL, key) {
            Some(Verb::Use) => {
                game.use_item(self.item);
                Next::pop_to::<Field>()
            }
            Some(Verb::Give) => {
                game.give(self.item);
                Next::pop()
            }
            // The dialog only answers. What the answer means is written here, where it is asked.
            Some(Verb::Discard) => {
                if !call!(Confirm::new("Really discard?")) {
                    return Next::stay();
                }
                game.discard(self.item);
                Next::pop()
            }
            None => Next::stay(),
        }
    }
}
