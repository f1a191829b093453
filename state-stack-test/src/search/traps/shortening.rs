//! Shortens a suspect's route. Each candidate has to be tested for a way home, which is costly and can err.

use crate::numbers::{InputNo, StateNo};
use crate::search::rover::Rover;
use crate::search::session::Session;
use crate::search::shrink::{Verdict, shrink};
use crate::search::traps::finder::{Suspect, TrapFinder};
use crate::tuning::{LEAST_EFFORT, QUICK_ATTEMPTS};

impl TrapFinder {
    /// A glance is much cheaper than the quick test, but can stray to where there is a way out.
    pub(super) fn shorten(
        &self,
        rover: &mut Rover,
        top: StateNo,
        route: &[InputNo],
        until: usize,
    ) -> Suspect {
        let halfway = rover.session.budget.after(rover.session.budget.left_before(until) / 2);
        let by = |rover: &mut Rover, attempts, route: &[InputNo], until| {
            shorten_while(rover, route, until, |rover, route| {
                self.seems_trapped(rover, attempts, top, route, until)
            })
        };
        let glanced = by(rover, 1, route, halfway);
        if !rover.session.budget.fits(route.len(), until) {
            return Suspect::unshortened(route);
        }
        match self.seems_trapped(rover, QUICK_ATTEMPTS, top, &glanced.route, until) {
            Verdict::Lost => by(rover, QUICK_ATTEMPTS, route, until),
            _ if glanced.is_minimal => glanced,
            _ => by(rover, QUICK_ATTEMPTS, &glanced.route, until),
        }
    }

    pub(super) fn sure_effort(&self, top: StateNo, route: &[InputNo]) -> usize {
        4 * (LEAST_EFFORT + self.cases[top].patience() + route.len())
    }

    /// Whatever follows a trap is one too, so its beginning can be found by halving.
    fn first_trapped<'r>(
        &mut self,
        rover: &mut Rover,
        top: StateNo,
        route: &'r [InputNo],
        until: usize,
    ) -> &'r [InputNo] {
        let (mut free, mut trapped) = (0, route.len());
        while free + 1 < trapped
            && rover.session.budget.fits(2 * self.sure_effort(top, &route[..trapped]), until)
        {
            let middle = free.midpoint(trapped);
            let is_at_the_top = |it: &mut Session| {
                (it.route.len() >= middle && it.top() == Some(top)).then_some(it.route.len())
            };
            let length = rover
                .session
                .play_until(&route[..trapped], is_at_the_top)
                .filter(|it| *it < trapped);
            let effort = self.sure_effort(top, &route[..trapped]);
            match length
                .filter(|length| self.test_hard(rover, top, &route[..*length], effort).is_ok())
            {
                Some(length) => trapped = length,
                None => free = middle,
            }
        }
        &route[..trapped]
    }

    /// Each shorter route has to pass the hard test too.
    pub(super) fn shorten_surely(
        &mut self,
        rover: &mut Rover,
        top: StateNo,
        route: &[InputNo],
        until: usize,
    ) -> Suspect {
        let route = self.first_trapped(rover, top, route, until);
        shorten_while(rover, route, until, |rover, route| {
            let effort = self.sure_effort(top, route);
            let is_trapped = self.seems_trapped(rover, 1, top, route, until) != Verdict::Lost && {
                let effort = effort.min(rover.session.budget.left_before(until));
                self.test_hard(rover, top, route, effort).is_ok()
            };
            if is_trapped { Verdict::ShowsAfter(route.len()) } else { Verdict::Lost }
        })
    }
}

fn shorten_while(
    rover: &mut Rover,
    route: &[InputNo],
    until: usize,
    mut test: impl FnMut(&mut Rover, &[InputNo]) -> Verdict,
) -> Suspect {
    let mut is_cut_short = false;
    let (route, is_minimal) = shrink(rover, route, until, |rover, route| {
        let verdict = test(rover, route);
        is_cut_short |= !rover.session.budget.fits(route.len(), until);
        if is_cut_short { Verdict::Lost } else { verdict }
    });
    Suspect { route, is_minimal: is_minimal && !is_cut_short }
}

/// `route` goes on from a trapped suspect to `state`. Whatever follows a trap is one too, so only that part is shortened.
pub(super) fn extend(
    session: &mut Session,
    suspect: &Suspect,
    state: StateNo,
    route: &[InputNo],
    until: usize,
) -> Suspect {
    let (stem, rest) = route.split_at(suspect.route.len());
    let mut is_cut_short = false;
    let (rest, is_minimal) = shrink(session, rest, until, |session, rest| {
        is_cut_short |= !session.budget.fits(stem.len() + rest.len(), until);
        let after_the_stem = |it: &mut Session| {
            it.route.len().checked_sub(stem.len()).filter(|_| it.top() == Some(state))
        };
        let length =
            (!is_cut_short).then(|| session.play_until(&[stem, rest].concat(), after_the_stem));
        length.flatten().map_or(Verdict::Lost, Verdict::ShowsAfter)
    });
    Suspect {
        route: [stem, &rest].concat(),
        is_minimal: suspect.is_minimal && is_minimal && !is_cut_short,
    }
}
