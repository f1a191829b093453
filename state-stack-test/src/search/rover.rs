//! What every kind of walk needs: the session, the map and the dice.

use fastrand::Rng;

use crate::game::snapshots::Snapshot;
use crate::numbers::InputNo;
use crate::search::budget::Budget;
use crate::search::map::{Map, NOWHERE, Visit};
use crate::search::rules::Rules;
use crate::search::session::Session;
use crate::search::shrink::Player;

pub(crate) struct Rover<'s> {
    pub session: Session<'s>,
    pub map: Map,
    pub rng: Rng,
    /// Every choice.
    pub inputs: Vec<InputNo>,
}

impl<'s> Rover<'s> {
    /// The game is at its start, which becomes the first place.
    pub fn new(mut session: Session<'s>) -> Self {
        session.run_checks();
        session.pass_milestones();
        let (rng, inputs) =
            (Rng::with_seed(session.rules.settings.seed), (0..session.rules.choices).collect());
        let mut rover = Self { session, map: Map::default(), rng, inputs };
        rover.look_around();
        rover
    }

    /// A visit that begins wherever the game is.
    pub fn look_around(&mut self) -> Visit {
        let place = self.map.locate(&mut self.session, NOWHERE);
        Visit { place, after: NOWHERE, since: self.session.route.len() }
    }

    /// The visit is to another place if the game does not repeat itself.
    pub fn return_to(&mut self, place: usize) -> Visit {
        let (known, session) = (&self.map.places[place], &mut self.session);
        if session.return_to(&known.route, Snapshot::Place(place)) {
            if session.game.shape() == known.shape {
                return Visit { place, after: known.entrance, since: known.route.len() };
            }
            let [first, then] = [&known.breadcrumb, &session.game.breadcrumb()]
                .map(|it| format!("they led to `{it}`"));
            session.went_elsewhere(&known.route, first, then);
        }
        self.look_around()
    }

    /// The same on every platform, which `Rng::usize` is not.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        below(&mut self.rng, bound)
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }
}

#[inline]
pub(crate) fn below(rng: &mut Rng, bound: usize) -> usize {
    rng.u64(..bound as u64) as usize
}

impl Player for Rover<'_> {
    fn budget(&self) -> &Budget {
        &self.session.budget
    }

    fn rules(&self) -> &Rules {
        self.session.rules
    }
}
