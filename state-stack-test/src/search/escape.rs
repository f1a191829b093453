//! Looks for a way home. Each attempt starts afresh, since one long walk could itself fall into a trap.

use std::collections::VecDeque;

use super::Cause;
use super::guided::Guide;
use super::map::Goal;
use super::session::{Replay, Step};
use super::shrink::Verdict;
use super::walk::{End, scale};
use crate::game::{Input, Snapshot, State};
use crate::misuse::Fallible;

const SHORTEST_ATTEMPT: usize = 12;
pub(super) const QUICK_ATTEMPTS: usize = 4;
/// Beyond this, more short attempts gain less than a longer long one.
const MOST_FOR_SHORT_ATTEMPTS: usize = 25_000;
const KEPT_ESCAPES: usize = 4;
const FIRST_PATIENCE: usize = 100;
const MOST_FOR_LUCK: usize = 200;

/// The ways home from one top state that the quick test has missed.
#[derive(Clone, Default)]
pub(super) struct Escapes {
    longest: usize,
    /// It tries these first, so as not to be fooled twice.
    latest: VecDeque<Vec<Input>>,
}

impl Escapes {
    /// The effort of the quick test.
    pub fn patience(&self) -> usize {
        FIRST_PATIENCE.max(3 * self.longest)
    }
}

pub(super) enum Attempts {
    /// After this many inputs. A panic counts, since it is a finding and may hide the way out.
    Escaped(usize),
    Failed {
        count: usize,
        longest: usize,
        inputs: usize,
        /// The patience of the hardest screen in which one ended, if any has proved hard before.
        known_patience: Option<usize>,
    },
}

impl Attempts {
    pub fn is_escape(&self) -> bool {
        matches!(self, Self::Escaped(_))
    }
}

impl Guide<'_> {
    /// The quick test.
    pub fn seems_trapped(
        &mut self,
        attempts: usize,
        top: State,
        route: &[Input],
        until: usize,
    ) -> Fallible<Verdict> {
        match self.session.replay(route)? {
            Replay::Whole if self.session.game.top() == Some(top) => {}
            Replay::Panicked(panic) => {
                self.session.note(Cause::Panic(*panic));
                return Ok(Verdict::Lost);
            }
            _ => return Ok(Verdict::Lost),
        }
        self.session.save(Snapshot::Suspect)?;
        for escape in &self.escapes[top].latest {
            if self.session.played + escape.len() + route.len() >= until {
                break;
            }
            for input in escape {
                let has_panicked = self.session.step(*input) == Step::Panicked;
                if has_panicked || self.session.rules.is_safe(self.session.game.top()) {
                    return Ok(Verdict::Lost);
                }
            }
            self.session.return_to(route, Snapshot::Suspect)?;
        }
        let patience = self.escapes[top].patience();
        for attempt in 0..attempts {
            if attempt > 0 && self.session.played + route.len() < until {
                self.session.return_to(route, Snapshot::Suspect)?;
            }
            let length = if attempt + 1 < QUICK_ATTEMPTS { 2 * SHORTEST_ATTEMPT } else { patience };
            let stop = until.min(self.session.after(length));
            if self.walk(Goal::Home, stop).roam() != End::Tired {
                return Ok(Verdict::Lost);
            }
        }
        Ok(Verdict::ShowsAfter(route.len()))
    }

    /// The hard test. A way out teaches the quick test to be more patient.
    pub fn test_hard(&mut self, top: State, route: &[Input], effort: usize) -> Fallible<Attempts> {
        let attempts = self.try_to_escape(route, effort)?;
        if let Attempts::Escaped(length) = attempts {
            let escapes = &mut self.escapes[top];
            // A short way out that was missed calls for more patience too, but only up to a point:
            // next to a trap the quick test fails however long it goes on.
            let more = (escapes.patience() / 2).min(MOST_FOR_LUCK);
            escapes.longest = escapes.longest.max(length).max(more);
            escapes.latest.push_front(self.session.route[route.len()..].to_vec());
            escapes.latest.truncate(KEPT_ESCAPES);
        }
        Ok(attempts)
    }

    /// Spends up to a quarter of `effort` on attempts of many lengths, as much on holding each
    /// input, and the rest on one long attempt.
    pub fn try_to_escape(&mut self, route: &[Input], effort: usize) -> Fallible<Attempts> {
        let (start, until) = (self.session.played, self.session.after(effort));
        let quarter = MOST_FOR_SHORT_ATTEMPTS.min((until - start) / 4);
        let choices = self.session.rules.choices;
        let (mut count, mut longest, mut inputs) = (0, 0, 0);
        let (mut to_hold, mut known_patience) = (0..choices, None);
        self.session.game.forget(Snapshot::Suspect);
        while self.session.played + route.len() < until {
            let spent = self.session.played - start;
            self.session.return_to(route, Snapshot::Suspect)?;
            count += 1;
            let within = |guide: &Self, length| until.min(guide.session.after(length));
            let end = if spent < quarter {
                let stop = within(self, (SHORTEST_ATTEMPT * scale(count)).min(quarter - spent));
                self.walk(Goal::Home, stop).roam()
            } else if let Some(input) = to_hold.next().filter(|_| spent < 3 * quarter) {
                let stop = within(self, SHORTEST_ATTEMPT + quarter / choices as usize);
                self.walk(Goal::Home, stop).hold(input)
            } else {
                self.walk(Goal::Home, until).persist()
            };
            let length = self.session.route.len() - route.len();
            if end != End::Tired {
                return Ok(Attempts::Escaped(length));
            }
            (longest, inputs) = (longest.max(length), inputs + length);
            let escapes = self.session.game.top().map(|top| &self.escapes[top]);
            let known = escapes.filter(|escapes| !escapes.latest.is_empty());
            known_patience = known_patience.max(known.map(Escapes::patience));
        }
        Ok(Attempts::Failed { count, longest, inputs, known_patience })
    }
}
