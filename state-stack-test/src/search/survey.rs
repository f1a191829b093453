//! The breadth-first search over the situations that a fingerprint tells apart.

use fastrand::Rng;

use super::Rules;
use super::session::Session;
use crate::game::{Input, Snapshot, State};
use crate::misuse::{Fallible, Misuse};
use crate::panics::catch;

/// Bounds the memory of a wide search. The situations beyond it are replayed once each.
const MAX_SNAPSHOTS: usize = 1 << 16;
/// Every step costs time in proportion to the depth, and a `heap` stack may grow for ever.
const MAX_DEPTH: usize = 1_000;
const CHECKED_INPUTS: usize = 50;

struct Situation {
    /// The situation and the input that first led here.
    parent: usize,
    input: Input,
    /// The length of the route from the start.
    distance: usize,
    top: Option<State>,
    is_too_deep: bool,
    /// Whether it is home, finished, or one input from that or from a panic, which is a finding of
    /// its own and may hide the way out.
    is_safe: bool,
}

pub(super) struct Survey {
    /// The route to the first situation.
    root: Vec<Input>,
    situations: Vec<Situation>,
    /// Every input has been tried in the situations before this one.
    next: usize,
    /// From and to, for the situations that are not safe.
    moves: Vec<(usize, usize)>,
    snapshots: usize,
}

impl Survey {
    /// Sees as much as it can of what follows `root`.
    pub fn run(session: &mut Session, root: &[Input], until: usize) -> Fallible<Self> {
        let mut survey = Self {
            root: root.to_vec(),
            situations: Vec::new(),
            next: 0,
            moves: Vec::new(),
            snapshots: 0,
        };
        session.game.forget_situations();
        if session.played + root.len() <= until {
            session.return_to(root, Snapshot::Situation(0))?;
            survey.identify(session, None)?;
            survey.add(session, 0, 0, root.len())?;
            while survey.next < survey.situations.len() && survey.expand(session, until)? {
                survey.next += 1;
            }
        }
        session.game.forget_situations();
        Ok(survey)
    }

    pub fn situations(&self) -> usize {
        self.situations.len()
    }

    pub fn is_complete(&self) -> bool {
        self.next > 0
            && self.next == self.situations.len()
            && !self.situations.iter().any(|situation| situation.is_too_deep)
    }

    /// Whether any situation is safe. All of them can be reached from the root.
    pub fn finds_a_way_out(&self) -> bool {
        self.situations.iter().any(|situation| situation.is_safe)
    }

    /// The shortest route to a proved trap, for each top state that has one.
    pub fn traps(mut self, rules: &Rules) -> Vec<(State, Vec<Input>)> {
        if !rules.has_home() {
            return Vec::new();
        }
        // What has not been seen to its end may have a way home.
        let situations = self.situations.iter().enumerate();
        let mut escapes: Vec<_> = situations
            .map(|(index, it)| it.is_safe || it.is_too_deep || index >= self.next)
            .collect();
        let mut pending: Vec<_> = (0..escapes.len()).filter(|index| escapes[*index]).collect();
        self.moves.sort_unstable_by_key(|(_, to)| *to);
        while let Some(target) = pending.pop() {
            let first = self.moves.partition_point(|(_, to)| *to < target);
            for (from, _) in self.moves[first..].iter().take_while(|(_, to)| *to == target) {
                if !std::mem::replace(&mut escapes[*from], true) {
                    pending.push(*from);
                }
            }
        }

        let mut is_reported = vec![false; rules.states.len()];
        let trapped = (0..escapes.len()).filter(|index| !escapes[*index]);
        trapped
            .filter_map(|index| Some((self.situations[index].top?, index)))
            .filter(|(top, _)| !std::mem::replace(&mut is_reported[*top], true))
            .map(|(top, index)| (top, self.route_to(index)))
            .collect()
    }

    /// Tries every input in the next situation. Returns whether the budget reached.
    fn expand(&mut self, session: &mut Session, until: usize) -> Fallible<bool> {
        let from = self.next;
        let Situation { distance, top, is_too_deep, .. } = self.situations[from];
        if top.is_none() || is_too_deep {
            return Ok(true);
        }
        let (snapshot, first_move) = (Snapshot::Situation(from), self.moves.len());
        let mut route = None;
        for input in 0..session.rules.choices {
            let is_restored = session.restore(snapshot)?;
            if session.played + if is_restored { 0 } else { distance } >= until {
                return Ok(false);
            }
            if !is_restored {
                let route = route.get_or_insert_with(|| self.route_to(from));
                session.return_to(route, snapshot)?;
            } else if input == 0 {
                self.snapshots -= 1;
            }
            if input == 0 || !is_restored {
                self.check_arrival(session, from, is_restored)?;
            }
            self.try_input(session, from, input)?;
        }
        session.game.forget(snapshot);
        if self.situations[from].is_safe {
            self.moves.truncate(first_move);
        }
        Ok(true)
    }

    fn try_input(&mut self, session: &mut Session, from: usize, input: Input) -> Fallible {
        if !session.step_after(self.situations[from].distance, || self.route_to(from), input) {
            self.situations[from].is_safe = true;
            return Ok(());
        }
        let to = self.identify(session, Some((from, Some(input))))?;
        if to == self.situations.len() {
            self.add(session, from, input, self.situations[from].distance + 1)?;
        }
        if self.situations[to].is_safe {
            self.situations[from].is_safe = true;
        } else if to != from && session.rules.has_home() && self.moves.last() != Some(&(from, to)) {
            self.moves.push((from, to));
        }
        Ok(())
    }

    fn add(
        &mut self,
        session: &mut Session,
        parent: usize,
        input: Input,
        distance: usize,
    ) -> Fallible {
        let (index, top) = (self.situations.len(), session.game.top());
        let (is_too_deep, is_safe) = (session.game.depth() > MAX_DEPTH, session.rules.is_safe(top));
        self.situations.push(Situation { parent, input, distance, top, is_too_deep, is_safe });
        let Some(top) = top else { return Ok(()) };
        if session.routes[top].is_none() {
            session.routes[top] = Some(self.route_to(index));
        }
        if session.rules.has_snapshots && self.snapshots < MAX_SNAPSHOTS && !is_too_deep {
            session.save(Snapshot::Situation(index))?;
            self.snapshots += 1;
        }
        Ok(())
    }

    fn check_arrival(&self, session: &mut Session, expected: usize, is_restored: bool) -> Fallible {
        if self.identify(session, Some((expected, None)))? == expected {
            return Ok(());
        }
        let top = self.situations[expected].top.map_or("", |top| session.rules.states[top]);
        let first = format!("they led to a situation with `{top}` on top");
        let subject = if is_restored { "its snapshot was" } else { "they led to" };
        let then = format!("{subject} another, with the stack `{}`", session.game.breadcrumb());
        Err(session.not_deterministic(&self.route_to(expected), first, then))
    }

    /// Numbers the game's situation, which is the root or follows the given one.
    fn identify(
        &self,
        session: &mut Session,
        after: Option<(usize, Option<Input>)>,
    ) -> Fallible<usize> {
        catch(|| session.game.situation()).map_err(|panic| {
            let mut route = after.map_or(self.root.clone(), |(from, _)| self.route_to(from));
            route.extend(after.and_then(|(_, input)| input));
            Misuse::FingerprintPanicked { inputs: session.describe(&route), panic: *panic }.into()
        })
    }

    fn route_to(&self, mut index: usize) -> Vec<Input> {
        let mut route = self.root.clone();
        route.resize(self.situations[index].distance, 0);
        for input in route[self.root.len()..].iter_mut().rev() {
            (*input, index) = (self.situations[index].input, self.situations[index].parent);
        }
        route
    }
}

/// Plays a few random walks twice. A small game is exhausted in too few replays to show that it
/// is not deterministic.
pub(super) fn check_determinism(session: &mut Session, rng: &mut Rng) -> Fallible {
    let mut left = CHECKED_INPUTS.min(session.left() / 8);
    while left > 0 {
        let inputs: Vec<_> = (0..left).map(|_| rng.u32(..session.rules.choices)).collect();
        let (first, then) = (observe(session, &inputs)?, observe(session, &inputs)?);
        if let Some(step) = first.iter().zip(&then).position(|(first, then)| first != then) {
            let tell = |seen: &Option<(_, String)>| match seen {
                Some((number, stack)) => format!("they led to `{stack}`, as situation {number}"),
                None => "the last of them panicked".to_owned(),
            };
            let (first, then) = (tell(&first[step]), tell(&then[step]));
            return Err(session.not_deterministic(&inputs[..=step], first, then));
        }
        left -= first.len();
    }
    session.game.forget_situations();
    Ok(())
}

/// The situation and the stack after each input, or `None` for a panic.
fn observe(session: &mut Session, inputs: &[Input]) -> Fallible<Vec<Option<(usize, String)>>> {
    session.start()?;
    let mut seen = Vec::new();
    for input in inputs {
        let situation = session.play(*input).and_then(|_| catch(|| session.game.situation())).ok();
        seen.push(situation.map(|number| (number, session.game.breadcrumb())));
        if situation.is_none() || session.game.depth() == 0 {
            break;
        }
    }
    Ok(seen)
}
