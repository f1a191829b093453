//! Looks for a way home. Each attempt starts afresh, since one long walk could itself fall into a trap.

use crate::game::snapshots::Snapshot;
use crate::game::subject::{Attention, Turn};
use crate::numbers::{InputNo, StateNo};
use crate::search::checks::Played;
use crate::search::rover::Rover;
use crate::search::session::Session;
use crate::search::shrink::Verdict;
use crate::search::traps::finder::TrapFinder;
use crate::search::walk::walker::{End, Walk, scale};
use crate::tuning::{
    KEPT_ESCAPES, MAX_LONG_ATTEMPTS, MOST_FOR_LUCK, MOST_FOR_SHORT_ATTEMPTS, QUICK_ATTEMPTS,
    SHORTEST_ATTEMPT,
};

/// There is a way home, and the session's route ends with it.
pub(super) struct Escaped;

/// What the attempts from one suspect have shown, while all of them fail.
#[derive(Default)]
pub(super) struct Attempts {
    /// One that comes to a dead end counts as long as it might have been.
    pub inputs: usize,
    pub longest: usize,
    pub has_dead_end: bool,
    /// The patience of the hardest screen in which one ended.
    pub patience: usize,
    /// Where the best of them came to rest: the state, and the route to it.
    pub rest: Option<(StateNo, Vec<InputNo>)>,
    /// Whether that one lasted, and its length.
    best: (bool, usize),
}

impl Attempts {
    pub fn has_lasted(&self) -> bool {
        self.best.0
    }

    /// An attempt that has sat out a wait has come further than any that has not.
    pub fn prefer_the_next(&mut self) {
        self.best.1 = 0;
    }
}

impl TrapFinder {
    /// The quick test.
    pub(super) fn seems_trapped(
        &self,
        rover: &mut Rover,
        attempts: usize,
        top: StateNo,
        route: &[InputNo],
        until: usize,
    ) -> Verdict {
        let session = &mut rover.session;
        let is_at_the_end = |it: &mut Session| (it.route.len() == route.len()).then_some(());
        if session.play_until(route, is_at_the_end).is_none()
            || session.top() != Some(top)
            || session.game.position().is_ending
        {
            return Verdict::Lost;
        }
        session.save(Snapshot::Suspect);
        for escape in &self.cases[top].escapes {
            if !rover.session.budget.fits(escape.len() + route.len(), until) {
                break;
            }
            if leads_home(rover, escape) || !rover.session.return_to(route, Snapshot::Suspect) {
                return Verdict::Lost;
            }
        }
        for attempt in 0..attempts {
            if attempt > 0 && !rover.session.budget.fits(route.len(), until) {
                break;
            }
            let is_back = attempt == 0 || rover.session.return_to(route, Snapshot::Suspect);
            let is_last = attempt + 1 == QUICK_ATTEMPTS;
            let length = if is_last { self.cases[top].patience() } else { 2 * SHORTEST_ATTEMPT };
            if !is_back || Walk::towards_home(rover, until).within(length).roam().is_escape() {
                return Verdict::Lost;
            }
        }
        Verdict::ShowsAfter(route.len())
    }

    /// The hard test. It spends up to a quarter of `effort` on attempts of many lengths, as much on
    /// holding each input, and the rest on one long attempt.
    pub(super) fn test_hard(
        &mut self,
        rover: &mut Rover,
        top: StateNo,
        route: &[InputNo],
        effort: usize,
    ) -> Result<Attempts, Escaped> {
        let (start, until) = (rover.session.budget.played, rover.session.budget.after(effort));
        let quarter = MOST_FOR_SHORT_ATTEMPTS.min((until - start) / 4);
        let (mut attempts, choices) = (Attempts::default(), rover.session.rules.choices);
        let (mut to_hold, mut count, mut long_attempts) = (0..choices, 0, 0);
        rover.session.game.forget(Snapshot::Suspect);
        while rover.session.budget.fits(route.len(), until) && long_attempts < MAX_LONG_ATTEMPTS {
            let spent = rover.session.budget.played - start;
            count += 1;
            if spent < quarter {
                let length = (SHORTEST_ATTEMPT * scale(count)).min(quarter - spent);
                self.attempt(rover, top, route, &mut attempts, until, |walk| {
                    (walk.within(length).roam(), false)
                })?;
            } else if let Some(input) = to_hold.next().filter(|_| spent < 3 * quarter) {
                let length = SHORTEST_ATTEMPT + quarter / choices as usize;
                self.attempt(rover, top, route, &mut attempts, until, |walk| {
                    walk.within(length).hold(input, length - length / 8);
                    (walk.roam(), false)
                })?;
            } else {
                long_attempts += 1;
                self.attempt(rover, top, route, &mut attempts, until, |walk| {
                    (walk.persist(), true)
                })?;
            }
        }
        Ok(attempts)
    }

    /// One walk from the suspect. `play` returns its end, and whether it shows where play comes to rest.
    pub(super) fn attempt(
        &mut self,
        rover: &mut Rover,
        top: StateNo,
        route: &[InputNo],
        attempts: &mut Attempts,
        until: usize,
        play: impl FnOnce(&mut Walk) -> (End, bool),
    ) -> Result<(), Escaped> {
        // Nothing can be said of a suspect that does not come again.
        if !rover.session.return_to(route, Snapshot::Suspect) {
            return Err(Escaped);
        }
        let allowed = rover.session.budget.left_before(until);
        let mut walk = Walk::home(rover, until);
        let (end, is_telling) = play(&mut walk);
        let rest = is_telling.then(|| walk.resting_state()).flatten();
        drop(walk);

        let walked = &rover.session.route[route.len()..];
        if end.is_escape() {
            self.learn_patience(top, walked);
            return Err(Escaped);
        }
        let length = if end == End::Dead && is_telling { allowed } else { walked.len() };
        (attempts.longest, attempts.inputs) =
            (attempts.longest.max(length), attempts.inputs.saturating_add(length));
        attempts.has_dead_end |= end == End::Dead;
        attempts.patience =
            attempts.patience.max(rover.session.top().map_or(0, |top| self.cases[top].patience()));
        if let Some((state, length)) =
            rest.filter(|_| (end == End::Tired, walked.len()) > attempts.best)
        {
            attempts.best = (end == End::Tired, walked.len());
            attempts.rest = Some((state, rover.session.route[..length].to_vec()));
        }
        Ok(())
    }

    /// A short way out that was missed calls for more patience too, but only up to a point: next
    /// to a trap the quick test fails however long it goes on.
    fn learn_patience(&mut self, top: StateNo, escape: &[InputNo]) {
        let case = &mut self.cases[top];
        let more = (case.patience() / 2).min(MOST_FOR_LUCK);
        case.longest_escape = case.longest_escape.max(escape.len()).max(more);
        case.escapes.push_front(escape.to_vec());
        case.escapes.truncate(KEPT_ESCAPES);
    }
}

fn leads_home(rover: &mut Rover, inputs: &[InputNo]) -> bool {
    let session = &mut rover.session;
    session.game.attend(Attention::Turns);
    let end = inputs.iter().find_map(|input| {
        if !session.allows(*input) {
            return Some(Turn::DeadEnd);
        }
        let turn =
            if session.step(*input) == Played::Panicked { Turn::Home } else { session.game.turn() };
        Some(turn).filter(|turn| *turn != Turn::Onward)
    });
    session.game.attend(Attention::Coverage);
    end == Some(Turn::Home)
}
