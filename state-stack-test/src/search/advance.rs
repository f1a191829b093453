//! Goes back to a milestone that has seldom been seen, and plays on from there.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::game::snapshots::Snapshot;
use crate::numbers::InputNo;
use crate::search::map::Goal;
use crate::search::rover::Rover;
use crate::search::walk::walker::{End, Walk};
use crate::tuning::{COST_OF_CHOOSING, MILESTONES_DRAWN, SHORTEST_ADVANCE};

#[derive(Default)]
pub(crate) struct Advance {
    pub spent: usize,
    turn: usize,
    /// How often a route has been played again without its circles, and still came to its milestone.
    shortcuts_tried: usize,
    shortcuts_found: usize,
}

impl Advance {
    /// `None` if the way to the milestone does not fit.
    pub fn walk(&mut self, rover: &mut Rover, until: usize) -> Option<End> {
        let (before, origin) = (rover.session.budget.played, self.choose(rover));
        let route = rover.session.milestones.route(origin);
        if !rover.session.budget.fits(route.len(), until) {
            return None;
        }
        return_to(rover, origin, &route);
        let mut end = play_on(rover, until, &[]);
        // A route that keeps its circles soon costs more to replay than is left for going on.
        while let Some((milestone, shortcut)) = self.shortcut(rover, route.len()) {
            let length = rover.session.milestones.all[milestone].length;
            if !rover.session.budget.fits(length, until) || !return_to(rover, origin, &route) {
                break;
            }
            end = play_on(rover, until, &shortcut);
            self.shortcuts_tried += 1;
            self.shortcuts_found +=
                usize::from(rover.session.milestones.all[milestone].length < length);
        }
        self.spent += rover.session.budget.played - before;
        Some(end)
    }

    /// Each measure has its turn, so one with few values counts as much as one with many.
    fn choose(&mut self, rover: &mut Rover) -> usize {
        self.turn += 1;
        let measure = self.turn % rover.session.rules.measures;
        let count = rover.session.milestones.by_measure[measure].len();
        let drawn = [(); MILESTONES_DRAWN].map(|()| rover.below(count));
        let milestones = &mut rover.session.milestones;
        let drawn = drawn.map(|it| milestones.by_measure[measure][it]);
        let chosen =
            drawn.into_iter().min_by_key(|it| milestones.all[*it].seen).unwrap_or_default();
        milestones.all[chosen].seen += COST_OF_CHOOSING;
        chosen
    }

    /// The newest milestone, and the inputs from `start` to it without those that went in a circle.
    /// Where foes move or dice roll that leads elsewhere, so it is tried about as often as it works.
    fn shortcut(&self, rover: &mut Rover, start: usize) -> Option<(usize, Vec<InputNo>)> {
        let milestones = &rover.session.milestones;
        let newest = milestones.newest?;
        let inputs = rover.session.route.get(start..milestones.all[newest].length)?;
        let footprints = milestones.footprints.get(..=inputs.len())?;
        let last_seen: HashMap<_, _, FixedState> = footprints.iter().zip(0..).collect();
        let (mut shortcut, mut position) = (Vec::new(), last_seen[&footprints[0]]);
        while let Some(input) = inputs.get(position) {
            shortcut.push(*input);
            position = last_seen[&footprints[position + 1]];
        }
        let is_shorter = shortcut.len() < inputs.len();
        (is_shorter && rover.below(self.shortcuts_tried + 1) <= self.shortcuts_found)
            .then_some((newest, shortcut))
    }
}

fn return_to(rover: &mut Rover, milestone: usize, route: &[InputNo]) -> bool {
    let session = &mut rover.session;
    // The milestone may have got a shorter route since this one was read.
    let is_current = session.milestones.all[milestone].length == route.len();
    if !is_current || !session.return_to(route, Snapshot::Milestone(milestone)) {
        return false;
    }
    session.milestones.stand_at(milestone);
    session.pass_milestones();
    let known = &session.milestones.all[milestone];
    if session.values[known.measure] != known.value {
        let (first, then) = ("they led to one value of `progress`", "they led to another");
        session.went_elsewhere(route, first.to_owned(), then.to_owned());
    }
    true
}

/// A long way here is worth a longer stay.
fn play_on(rover: &mut Rover, until: usize, script: &[InputNo]) -> End {
    let length = SHORTEST_ADVANCE.max(rover.session.route.len() + script.len());
    let length = script.len() + length / 2 + rover.below(length);
    let (here, until) = (rover.look_around(), until.min(rover.session.budget.after(length)));
    Walk::new(rover, Goal::Place(here.place), here, until).play_on(script)
}
