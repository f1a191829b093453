//! The breadth-first search over the situations that a fingerprint tells apart.

use crate::game::snapshots::Snapshot;
use crate::game::subject::{Attention, Turn};
use crate::numbers::InputNo;
use crate::route_tree::{Branch, ROOT};
use crate::search::budget::Budget;
use crate::search::checks::Played;
use crate::search::session::Session;
use crate::search::situations::{Situation, Situations};
use crate::tuning::MAX_DEPTH;

const UNSEEN: u32 = u32::MAX;

struct BreadthFirst<'b, 's> {
    session: &'b mut Session<'s>,
    seen: Situations,
    /// For each of the game's numbers of situations, the position in this search.
    positions: Vec<u32>,
}

/// Sees as much as it can of what follows `root`. `until` may change as a time limit comes nearer.
pub(crate) fn search(
    session: &mut Session,
    root: &[InputNo],
    until: impl Fn(&Budget) -> usize,
) -> Situations {
    let mut search = BreadthFirst { session, seen: Situations::default(), positions: Vec::new() };
    let session = &mut *search.session;
    if session.budget.fits(root.len(), until(&session.budget))
        && session.return_to(root, Snapshot::Situation(0))
    {
        search.identify(ROOT, root);
        while search.seen.expanded < search.seen.all.len()
            && search.expand(until(&search.session.budget))
        {
            search.seen.expanded += 1;
        }
    }
    let BreadthFirst { session, seen, .. } = search;
    (seen.expanded..=seen.all.len()).for_each(|it| session.game.forget(Snapshot::Situation(it)));
    session.game.attend(Attention::Coverage);
    seen
}

impl BreadthFirst<'_, '_> {
    /// Tries every input in the next situation. Returns whether it could.
    fn expand(&mut self, until: usize) -> bool {
        let (from, first_move) = (self.seen.expanded, self.seen.moves.len());
        if self.seen.all[from].top.is_none() || self.seen.all[from].is_too_deep {
            return true;
        }
        let mut route = None;
        if !self.return_to(from, &mut route, until, true) {
            return false;
        }
        let choices = 0..self.session.rules.choices;
        let allowed: Vec<_> = choices.filter(|input| self.session.allows(*input)).collect();
        for (tried, input) in allowed.into_iter().enumerate() {
            if tried > 0 && !self.return_to(from, &mut route, until, false) {
                return false;
            }
            self.try_input(from, input);
        }
        self.session.game.forget(Snapshot::Situation(from));
        if self.seen.all[from].is_safe {
            self.seen.moves.truncate(first_move);
        }
        true
    }

    /// Returns whether the game is there, with room for one more input.
    fn return_to(
        &mut self,
        to: usize,
        route: &mut Option<Vec<InputNo>>,
        until: usize,
        is_first: bool,
    ) -> bool {
        let (Situation { branch, distance, top, .. }, session) =
            (self.seen.all[to], &mut *self.session);
        let is_restored = session.restore(Snapshot::Situation(to), (branch, distance), &[]);
        if !session.budget.fits(if is_restored { 0 } else { distance }, until) {
            return false;
        }
        if !is_restored {
            session.game.attend(Attention::Coverage);
            let route = route.get_or_insert_with(|| session.trail().tree().route(branch));
            if !session.return_to(route, Snapshot::Situation(to)) {
                return false;
            }
        }
        if (is_restored && !is_first)
            || self.positions.get(session.situation()) == Some(&(to as u32))
        {
            return true;
        }
        let top = top.map(|top| session.game.chart().name(top)).unwrap_or_default();
        let subject = if is_restored { "its snapshot was" } else { "they led to" };
        let then = format!("{subject} another, with the stack `{}`", session.game.breadcrumb());
        let first = format!("they led to a situation with `{top}` on top");
        session.went_elsewhere(&session.whole_route(), first, then);
        false
    }

    fn try_input(&mut self, from: usize, input: InputNo) {
        let has_home = self.session.rules.has_home;
        self.session.game.attend(if has_home { Attention::Turns } else { Attention::Coverage });
        if self.session.checked_step(input) == Played::Panicked {
            self.seen.all[from].is_safe = true;
            return;
        }
        let (turn, to) =
            (self.session.game.turn(), self.identify(self.seen.all[from].branch, &[input]));
        let Situations { all, moves, .. } = &mut self.seen;
        match turn {
            Turn::DeadEnd => all[from].has_dead_end = true,
            _ if turn == Turn::Home || all[to].is_safe => all[from].is_safe = true,
            _ if has_home && to != from && moves.last() != Some(&(from, to)) => {
                moves.push((from, to))
            }
            _ => {}
        }
    }

    /// The position of the game's situation, which `inputs` have led to from `branch`. It is added if new.
    fn identify(&mut self, branch: Branch, inputs: &[InputNo]) -> usize {
        let (number, session, next) =
            (self.session.situation(), &mut *self.session, self.seen.all.len());
        if number >= self.positions.len() {
            self.positions.resize(number + 1, UNSEEN);
        }
        if self.positions[number] == UNSEEN {
            self.positions[number] = next as u32;
            let (branch, position) =
                (session.trail().tree().extend(branch, inputs), session.game.position());
            let situation = Situation {
                branch,
                distance: session.whole_length(),
                top: position.top,
                height: position.height,
                is_too_deep: position.height > MAX_DEPTH,
                is_safe: position.is_ending,
                has_dead_end: false,
            };
            self.seen.all.push(situation);
            session.note_arrival();
            if situation.top.is_some() && !situation.is_too_deep {
                session.save(Snapshot::Situation(next));
            }
        }
        self.positions[number] as usize
    }
}
