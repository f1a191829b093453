//! The last test of a suspect: each input is held for as long as the longest cutscene may last.

use crate::numbers::{InputNo, StateNo};
use crate::search::rover::Rover;
use crate::search::traps::escape::{Attempts, Escaped};
use crate::search::traps::finder::TrapFinder;
use crate::tuning::{FIRST_PATIENCE, TICK_NAMES, WAITS_IN_A_ROW};

/// What it takes to hold these inputs after a route of this length.
pub(super) fn cost_of_waiting(rover: &Rover, route: usize, inputs: &[InputNo]) -> usize {
    (cost_of_holding(rover) + route + 1).saturating_mul(inputs.len())
}

/// A wait may end in a screen that asks for another key, so a few of those follow.
fn cost_of_holding(rover: &Rover) -> usize {
    rover.session.rules.settings.longest_wait + FIRST_PATIENCE
}

/// Those that can be played after the route: the known ticks first, then those named like one.
pub(super) fn inputs_to_hold(rover: &mut Rover, route: &[InputNo]) -> Vec<InputNo> {
    let (mut inputs, session) = (rover.inputs.clone(), &mut rover.session);
    if session.rules.has_weights && route.len() < session.budget.left() {
        session.play_until(route, |it| {
            (it.route.len() == route.len()).then(|| inputs.retain(|input| it.allows(*input)))
        });
    }
    inputs.sort_by_cached_key(|input| {
        let name = rover.session.rules.names.name(*input).to_lowercase();
        (!rover.map.ticks.contains(input), !TICK_NAMES.iter().any(|word| name.contains(word)))
    });
    inputs
}

impl TrapFinder {
    /// Returns whether the budget paid for holding all of `inputs`.
    pub(super) fn wait(
        &mut self,
        rover: &mut Rover,
        top: StateNo,
        route: &[InputNo],
        attempts: &mut Attempts,
        inputs: &[InputNo],
        until: usize,
    ) -> Result<bool, Escaped> {
        let (wait, cost) =
            (rover.session.rules.settings.longest_wait, route.len() + cost_of_holding(rover));
        let mut is_paid = true;
        attempts.prefer_the_next();
        for (held, input) in inputs.iter().enumerate() {
            if !rover.session.budget.fits(cost, until) {
                return Ok(false);
            }
            // Going on after a tick must not take what the other inputs need, where they can be paid.
            let left = rover.session.budget.left_before(until) - cost;
            let spare = left
                .checked_sub((cost + 1).saturating_mul(inputs.len() - held - 1))
                .unwrap_or(left);
            let mut is_tick = false;
            self.attempt(rover, top, route, attempts, until, |walk| {
                is_tick = walk.hold(*input, wait);
                match is_tick {
                    true => (
                        walk.within(FIRST_PATIENCE + spare.min(WAITS_IN_A_ROW * wait)).persist(),
                        true,
                    ),
                    false => (walk.within(FIRST_PATIENCE).roam(), false),
                }
            })?;
            // A time limit can cut a hold short.
            is_paid &= rover.session.budget.left() > 0 && (!is_tick || spare >= wait);
        }
        Ok(is_paid)
    }
}
