//! A small role-playing game, with a switch for each planted bug.

use state_stack::{Next, state_machine};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Key {
    Up,
    Down,
    Left,
    Right,
    Select,
    Escape,
    Pause,
    Tick,
}

use Key::{Down, Escape, Left, Right, Select, Tick, Up};

pub const KEYS: [Key; 8] = [Up, Down, Left, Right, Select, Escape, Key::Pause, Tick];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Bug {
    StaleCursor,
    Overspending,
    QuantityOverflow,
    DivisionByZero,
    UnpairedHook,
    SoldKey,
    DiscardedSword,
    StaleAfterReset,
    LeakOnReopening,
    DeepRecursion,
    IdleTimer,
    SecretCode,
    TwelveFloors,
    EmptyBagTrap,
    PitTrap,
}

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Herb,
    Sword,
    CryptKey,
    Rope,
}

pub struct Game {
    bug: Option<Bug>,
    bag: Vec<Item>,
    gold: i32,
    is_armed: bool,
    is_in_battle: bool,
    is_aiming: bool,
    textures: u32,
}

impl Game {
    fn has(&self, bug: Bug) -> bool {
        self.bug == Some(bug)
    }

    fn refill(&mut self) {
        (self.gold, self.is_armed, self.textures) = (100, false, 0);
        self.bag = vec![Item::Herb, Item::Sword, Item::CryptKey, Item::Rope];
    }

    fn remove(&mut self, row: usize) {
        if self.bag.remove(row) == Item::Sword && !self.has(Bug::DiscardedSword) {
            self.is_armed = false;
        }
    }
}

#[state_machine(context = Game, heap)]
pub enum Screen {
    #[state(initial, replace(Intro))]
    Title,
    #[state(replace(Field))]
    Intro {
        frames: u32,
    },
    #[state(push(Menu, Town, Cave, Tower))]
    Field {
        idle: u32,
    },
    #[state(push(Bag, Chart, Options, Help))]
    Menu {
        row: usize,
    },
    #[state(push(Action))]
    Bag {
        row: usize,
    },
    #[state(push(Confirm))]
    Action {
        item: usize,
        row: usize,
    },
    #[state(returns = bool, cancel = false)]
    Confirm {
        row: usize,
    },
    Chart,
    #[state(push(Audio))]
    Options {
        row: usize,
    },
    Audio {
        row: usize,
        volume: u32,
    },
    #[state(push(Help))]
    Help {
        page: u32,
    },
    #[state(push(Shop, Safe))]
    Town {
        row: usize,
    },
    #[state(push(Quantity, Sell))]
    Shop {
        row: usize,
    },
    Quantity {
        count: u8,
    },
    Sell {
        row: usize,
    },
    Safe {
        correct: usize,
    },
    #[state(push(Battle), replace(Crypt))]
    Cave {
        row: usize,
    },
    #[state(push(Target))]
    Battle {
        row: usize,
    },
    Target,
    #[state(replace(Pit))]
    Crypt {
        row: usize,
    },
    Pit,
    #[state(push(Tower), pop_to(Field))]
    Tower {
        floor: usize,
    },
    #[state(interrupt, reset(Title))]
    Paused {
        row: usize,
    },
}

#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self>;

    #[enter]
    fn enter(&mut self, _: &mut Game) {}

    #[exit]
    fn exit(&mut self, _: &mut Game) {}

    #[resume]
    fn resume(&mut self, _: &mut Game) {}
}

pub fn start(bug: Option<Bug>) -> (ScreenStack, Game) {
    let (is_armed, is_in_battle, is_aiming) = (false, false, false);
    let mut game =
        Game { bug, bag: Vec::new(), gold: 0, is_armed, is_in_battle, is_aiming, textures: 0 };
    (ScreenStack::new(&mut game, Title), game)
}

pub fn play(stack: &mut ScreenStack, game: &mut Game, key: Key) {
    if key == Key::Pause {
        _ = stack.interrupt(game, Paused { row: 0 });
    } else {
        stack.press(game, key);
    }
}

pub fn is_sound(stack: &ScreenStack, game: &Game) -> bool {
    game.gold >= 0 && game.is_aiming == stack.get::<Target>().is_some()
}

/// Whether the player is in a planted trap. Only the measurement asks, to count the inputs so far.
pub fn is_trapped(stack: &ScreenStack, game: &Game) -> bool {
    match stack.top() {
        Some(Screen::Bag(_)) => game.has(Bug::EmptyBagTrap) && game.bag.is_empty(),
        Some(Screen::Pit(_)) => game.has(Bug::PitTrap) && !game.bag.contains(&Item::Rope),
        _ => false,
    }
}

/// Moves a cursor that stops at the ends, and returns the row that `key` selects.
fn choose(row: &mut usize, rows: usize, key: Key) -> Option<usize> {
    match key {
        Up => *row = row.saturating_sub(1),
        Down if *row + 1 < rows => *row += 1,
        Select if rows > 0 => return Some(*row),
        _ => {}
    }
    None
}

macro_rules! back_on_escape {
    ($key:ident) => {
        if $key == Escape { Next::back() } else { Next::stay() }
    };
}

mod menus;
mod world;
