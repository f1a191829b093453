//! A roguelike with generated floors, whose twelve bugs lie deep in play.

mod floor;
mod world;

use state_stack::{Next, state_machine};

use floor::{Item, Spot};
pub use world::{BUGS, World};

const ENTER: char = '\n';
const ESCAPE: char = '\x1b';
const STEPS: [(char, Spot); 8] = [
    ('h', (-1, 0)),
    ('j', (0, 1)),
    ('k', (0, -1)),
    ('l', (1, 0)),
    ('y', (-1, -1)),
    ('u', (1, -1)),
    ('b', (-1, 1)),
    ('n', (1, 1)),
];
pub const KEYS: &str = "hjklyubn.g>pieqwrzdtmc?Q\n\x1b";

#[state_machine(context = World)]
pub enum Screen {
    #[state(initial, replace(Dungeon))]
    Title,
    #[state(call(Pick, Quit), push(Map, Page, Shop, LevelUp), replace(Dead))]
    Dungeon,
    #[state(returns = Option<usize>, cancel = None)]
    Pick {
        slots: Vec<usize>,
        cursor: usize,
    },
    #[state(returns = bool, cancel = false)]
    Quit,
    Map,
    Page,
    Shop {
        bought: u32,
    },
    LevelUp,
    #[state(reset(Title))]
    Dead,
}

#[state_machine(Screen)]
pub trait Scene {
    #[transition]
    fn key(&mut self, _: &mut World, key: char) -> Next<Self> {
        if matches!(key, ENTER | ESCAPE) { Next::back() } else { Next::stay() }
    }
}

impl Scene for Map {}
impl Scene for Page {}

impl Scene for Title {
    fn key(&mut self, _: &mut World, key: char) -> Next<Self> {
        if key == ENTER { Next::replace(Dungeon) } else { Next::stay() }
    }
}

#[state_machine(Screen)]
impl Scene for Dungeon {
    fn key(&mut self, world: &mut World, key: char) -> Next<Self> {
        let came_from: Spot = world.at;
        match key {
            '.' => {}
            'g' => world.pick_up(),
            'p' => world.pray(),
            '>' if world.at == world.floor.stairs => world.descend(),
            'c' | '?' => return Next::push(Page),
            'm' => {
                world.bug(7, world.depth == 5);
                return Next::push(Map);
            }
            'Q' => return if call!(Quit) { Next::quit() } else { Next::stay() },
            'i' | 'e' | 'q' | 'w' | 'r' | 'z' | 'd' | 't' => {
                let slots = (0..world.bag.len()).filter(|slot| fits(key, world.bag[*slot]));
                let Some(slot) = call!(Pick { slots: slots.collect(), cursor: 0 }) else {
                    return Next::stay();
                };
                match key {
                    'd' => world.drop_item(slot),
                    't' => world.throw(slot),
                    _ => world.apply(slot),
                }
            }
            _ => match STEPS.iter().find(|(it, _)| *it == key) {
                Some((_, step)) => world.walk(*step),
                None => return Next::stay(),
            },
        }
        world.end_turn();
        if world.health <= 0 {
            Next::replace(Dead)
        } else if world.has_earned_a_level() {
            Next::push(LevelUp)
        } else if world.at != came_from && world.floor.shop == Some(world.at) {
            Next::push(Shop { bought: 0 })
        } else {
            Next::stay()
        }
    }
}

fn fits(command: char, item: Item) -> bool {
    match command {
        'e' => item == Item::Ration,
        'q' => matches!(item, Item::Healing | Item::Confusion),
        'w' => item == Item::Sword,
        'r' => item == Item::Teleport,
        'z' => item == Item::Wand,
        _ => true,
    }
}

impl Scene for Pick {
    fn key(&mut self, _: &mut World, key: char) -> Next<Self> {
        match key {
            'j' => self.cursor = (self.cursor + 1).min(self.slots.len().saturating_sub(1)),
            'k' => self.cursor = self.cursor.saturating_sub(1),
            ENTER => return Next::pop_with(self.slots.get(self.cursor).copied()),
            ESCAPE => return Next::back(),
            _ => {}
        }
        Next::stay()
    }
}

impl Scene for Quit {
    fn key(&mut self, _: &mut World, key: char) -> Next<Self> {
        Next::pop_with(key == 'y')
    }
}

impl Scene for Shop {
    fn key(&mut self, world: &mut World, key: char) -> Next<Self> {
        self.bought += u32::from(key == ENTER && world.buy());
        world.bug(5, self.bought == 2);
        if key == ESCAPE { Next::pop() } else { Next::stay() }
    }
}

impl Scene for LevelUp {
    fn key(&mut self, world: &mut World, key: char) -> Next<Self> {
        if key != ENTER {
            return Next::stay();
        }
        world.gain_level();
        Next::pop()
    }
}

impl Scene for Dead {
    fn key(&mut self, world: &mut World, _: char) -> Next<Self> {
        world.restart();
        Next::reset(Title)
    }
}

pub fn start(seed: u64, has_bugs: bool) -> (ScreenStack, World) {
    let mut world = World::new(seed, has_bugs);
    (ScreenStack::new(&mut world, Title), world)
}

/// What the game's author would tell a tester about the keys. It knows nothing of the bugs.
pub fn weight(stack: &ScreenStack, world: &World, key: &char) -> u32 {
    match (stack.top(), key) {
        (Some(Screen::Dungeon(_)), '>') => 200 * u32::from(world.at == world.floor.stairs),
        (Some(Screen::Dungeon(_)), 'g') => 100 * u32::from(world.floor.item_at(world.at).is_some()),
        (Some(Screen::Dungeon(_)), &ENTER | &ESCAPE) => 0,
        (Some(Screen::Dungeon(_)), key) if STEPS.iter().any(|(it, _)| it == key) => 20,
        (Some(Screen::Dungeon(_)), _) => 1,
        (Some(Screen::Quit(_)), 'y' | 'n') | (_, &ENTER | &ESCAPE | 'j' | 'k') => 1,
        _ => 0,
    }
}
