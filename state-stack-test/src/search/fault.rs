//! What went wrong, and the work that makes it fit to report: replaying it and shortening it.

use super::session::{Replay, Session};
use super::shrink::{Verdict, shrink};
use crate::game::{Input, State};
use crate::misuse::Fallible;
use crate::panics::Panic;
use crate::report::text::Quoted;

#[derive(Debug, Clone)]
pub(crate) enum Cause {
    Panic(Panic),
    /// With a panic if the check itself panicked.
    Invariant(usize, Option<Panic>),
    Trap(Evidence),
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Evidence {
    Proof,
    Attempts { count: usize, longest: usize },
}

#[derive(Debug, Clone)]
pub(crate) struct Fault {
    pub cause: Cause,
    pub route: Vec<Input>,
    /// The top state at the end, or before the input that panicked.
    pub top: Option<State>,
    /// The stack at the start and after each input. Empty if the budget did not reach.
    pub stacks: Vec<String>,
    /// Whether no run of inputs can be left out.
    pub is_minimal: bool,
    is_polished: bool,
}

impl Fault {
    pub(super) fn new(cause: Cause, route: Vec<Input>, top: Option<State>) -> Self {
        Self { cause, route, top, stacks: Vec::new(), is_minimal: false, is_polished: false }
    }
}

impl Cause {
    /// Traps are told apart by their top state, before they become faults.
    fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Panic(one), Self::Panic(other)) => one.place == other.place,
            (Self::Invariant(one, _), Self::Invariant(other, _)) => one == other,
            _ => false,
        }
    }
}

impl Session<'_> {
    pub fn is_shortest(&self, cause: &Cause, length: usize) -> bool {
        !self.faults.iter().any(|fault| fault.cause.is_same(cause) && fault.route.len() <= length)
    }

    /// Keeps the route so far, if it is the shortest to this fault.
    #[cold]
    pub fn note(&mut self, cause: Cause) {
        if self.is_shortest(&cause, self.route.len()) {
            let fault = Fault::new(cause, self.route.clone(), self.game.top());
            match self.faults.iter_mut().find(|known| known.cause.is_same(&fault.cause)) {
                Some(known) => *known = fault,
                None => self.faults.push(fault),
            }
        }
    }

    /// Shortens and traces each fault that is new. Shortening one may come across another.
    pub fn polish_faults(&mut self) -> Fallible {
        while let Some(index) = self.faults.iter().position(|fault| !fault.is_polished) {
            self.trace(index)?;
            let Fault { cause, route, .. } = self.faults[index].clone();
            if !matches!(cause, Cause::Trap(_)) {
                let until = self.after(self.left().saturating_sub(route.len()) / 3);
                let (shorter, is_minimal) =
                    shrink(self, &route, until, |session, route| session.shows(&cause, route))?;
                if shorter != route {
                    self.faults[index] = Fault::new(cause, shorter, self.faults[index].top);
                    self.trace(index)?;
                }
                self.faults[index].is_minimal = is_minimal;
            }
            self.faults[index].is_polished = true;
        }
        Ok(())
    }

    fn shows(&mut self, cause: &Cause, route: &[Input]) -> Fallible<Verdict> {
        let seen = match cause {
            Cause::Invariant(invariant, _) => self.play_until_breach(*invariant, route)?,
            _ => match self.replay(route)? {
                Replay::Panicked(panic) => Some(Cause::Panic(*panic)),
                _ => None,
            },
        };
        Ok(match seen {
            Some(seen) if seen.is_same(cause) => Verdict::ShowsAfter(self.route.len()),
            Some(other) => {
                self.note(other);
                Verdict::Lost
            }
            None => Verdict::Lost,
        })
    }

    fn play_until_breach(&mut self, invariant: usize, route: &[Input]) -> Fallible<Option<Cause>> {
        self.restart()?;
        for input in route {
            if let Err(panic) = self.play(*input) {
                return Ok(Some(Cause::Panic(*panic)));
            }
            let breach = self.breach(invariant);
            if breach.is_some() || self.game.depth() == 0 {
                return Ok(breach);
            }
        }
        Ok(None)
    }

    /// Plays a fault from a new game, never a snapshot, to see each stack and that it happens again.
    pub fn trace(&mut self, index: usize) -> Fallible {
        let Fault { cause, route, top, .. } = self.faults[index].clone();
        if route.len() > self.left() {
            return Ok(());
        }
        self.start()?;
        let mut stacks = vec![self.game.breadcrumb()];
        let mut seen = None;
        for input in &route {
            if let Err(panic) = self.play(*input) {
                seen = Some(Cause::Panic(*panic));
                break;
            }
            stacks.push(self.game.breadcrumb());
        }
        match cause {
            Cause::Invariant(invariant, _) if seen.is_none() => seen = self.breach(invariant),
            Cause::Trap(_) if seen.is_none() && self.game.top() == top => {
                self.faults[index].stacks = stacks;
                return Ok(());
            }
            _ => {}
        }
        match seen {
            Some(seen) if seen.is_same(&cause) && self.route.len() == route.len() => {
                let fault = &mut self.faults[index];
                (fault.cause, fault.stacks, fault.top) = (seen, stacks, self.game.top());
                Ok(())
            }
            seen => {
                let now = || format!("they led to `{}`", self.game.breadcrumb());
                let then = seen.map_or_else(now, |seen| self.tell(&seen, self.route.len(), None));
                Err(self.not_deterministic(&route, self.tell(&cause, route.len(), top), then))
            }
        }
    }

    fn tell(&self, cause: &Cause, inputs: usize, top: Option<State>) -> String {
        match cause {
            Cause::Panic(panic) => format!("input {inputs} panicked{}", Quoted(panic)),
            Cause::Invariant(invariant, _) => {
                format!("they broke the invariant {:?}", self.rules.invariants[*invariant])
            }
            Cause::Trap(_) => {
                format!("they led to `{}`", top.map_or("", |top| self.rules.states[top]))
            }
        }
    }

    /// Shortens the route to each state. Each first gets an equal share, since the first few
    /// replays gain the most.
    pub fn shorten_routes(&mut self) -> Fallible {
        let states = 0..self.routes.len();
        let mut pending: Vec<_> = states.filter(|state| self.routes[*state].is_some()).collect();
        for is_first_round in [true, false] {
            pending.sort_by_key(|state| self.routes[*state].as_ref().map(Vec::len));
            let share = self.left() / if is_first_round { 2 * pending.len() } else { 1 };
            for state in std::mem::take(&mut pending) {
                let route = self.routes[state].take().unwrap_or_default();
                let reaches = |session: &mut Self, route: &[Input]| session.reaches(state, route);
                let (route, is_minimal) = shrink(self, &route, self.after(share), reaches)?;
                self.routes[state] = Some(route);
                pending.extend((!is_minimal).then_some(state));
            }
        }
        self.polish_faults()
    }

    fn reaches(&mut self, state: State, route: &[Input]) -> Fallible<Verdict> {
        self.restart()?;
        for input in route {
            match self.play(*input) {
                Err(panic) => {
                    self.note(Cause::Panic(*panic));
                    break;
                }
                Ok(true) if self.game.top() == Some(state) => {
                    return Ok(Verdict::ShowsAfter(self.route.len()));
                }
                Ok(_) if self.game.depth() == 0 => break,
                Ok(_) => {}
            }
        }
        Ok(Verdict::Lost)
    }
}
