//! One generated floor: rooms in a chain, with what lies and lives in them.

use fastrand::Rng;

pub const WIDTH: i32 = 36;
pub const HEIGHT: i32 = 14;
const ROOMS: usize = 5;

pub type Spot = (i32, i32);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Item {
    Ration,
    Healing,
    Confusion,
    Teleport,
    Sword,
    Wand,
    Dart,
}

pub struct Foe {
    pub at: Spot,
    pub health: i32,
    pub is_troll: bool,
}

pub struct Floor {
    is_open: Vec<bool>,
    pub entrance: Spot,
    pub stairs: Spot,
    pub shop: Option<Spot>,
    pub altar: Option<Spot>,
    pub items: Vec<(Spot, Item)>,
    pub foes: Vec<Foe>,
}

impl Floor {
    pub fn generate(seed: u64, depth: u32) -> Self {
        let mut rng = Rng::with_seed(seed * 100 + u64::from(depth));
        let mut is_open = vec![false; (WIDTH * HEIGHT) as usize];
        let mut dig = |(left, top): Spot, (right, bottom): Spot| {
            for y in top.min(bottom)..=top.max(bottom) {
                (left.min(right)..=left.max(right))
                    .for_each(|x| is_open[(y * WIDTH + x) as usize] = true);
            }
        };
        let centres: [Spot; ROOMS] =
            std::array::from_fn(|room| (3 + 7 * room as i32, rng.i32(2..HEIGHT - 2)));
        centres.iter().for_each(|(x, y)| dig((x - 2, y - 1), (x + 2, y + 1)));
        for pair in centres.windows(2) {
            let corner = (pair[0].0 + 3, pair[0].1);
            dig(pair[0], corner);
            dig(corner, (corner.0, pair[1].1));
            dig((corner.0, pair[1].1), pair[1]);
        }
        let mut spot_in = |first: usize| {
            let (x, y) = centres[first + rng.u32(..(ROOMS - first) as u32) as usize];
            (x + rng.i32(-2..=2), y + rng.i32(-1..=1))
        };
        let loot: &[Item] = match depth {
            1 => &[Item::Ration, Item::Dart, Item::Healing],
            2 => &[Item::Ration, Item::Sword, Item::Confusion, Item::Wand],
            _ => &[Item::Ration, Item::Healing, Item::Teleport, Item::Dart, Item::Confusion],
        };
        let items = loot.iter().map(|item| (spot_in(0), *item)).collect();
        let foes = (0..2 + depth / 2).map(|number| {
            let is_troll = depth >= 5 && number == 0;
            Foe {
                at: spot_in(1),
                health: if is_troll { 9 } else { 2 + depth as i32 / 2 },
                is_troll,
            }
        });
        let foes = foes.collect();
        let (shop, altar) = ((depth == 3).then(|| spot_in(1)), (depth == 4).then(|| spot_in(1)));
        Self { is_open, entrance: centres[0], stairs: spot_in(ROOMS - 1), shop, altar, items, foes }
    }

    pub fn is_open(&self, (x, y): Spot) -> bool {
        (0..WIDTH).contains(&x)
            && (0..HEIGHT).contains(&y)
            && self.is_open[(y * WIDTH + x) as usize]
    }

    pub fn foe_at(&self, spot: Spot) -> Option<usize> {
        self.foes.iter().position(|foe| foe.at == spot)
    }

    pub fn item_at(&self, spot: Spot) -> Option<usize> {
        self.items.iter().position(|(at, _)| *at == spot)
    }
}
