//! Plays the game: counts inputs against the budget, checks invariants, and notes what goes wrong.

use super::{Cause, Doubt, Fault, Outcome, Rules};
use crate::game::{Game, Input, Snapshot};
use crate::misuse::{Fallible, Misuse};
use crate::panics::{Panic, catch, install_hook};
use crate::progress::Progress;
use crate::report::text::{InputList, Quoted};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    Stayed,
    Moved,
    Panicked,
}

/// How far a replay came.
pub(super) enum Replay {
    Whole,
    FinishedEarly,
    Panicked(Box<Panic>),
}

pub(super) struct Session<'s> {
    pub game: &'s mut dyn Game,
    pub rules: &'s Rules,
    pub budget: usize,
    pub played: usize,
    /// The inputs since the start, except after `step_after`.
    pub route: Vec<Input>,
    pub faults: Vec<Fault>,
    pub doubts: Vec<Doubt>,
    pub routes: Vec<Option<Vec<Input>>>,
    /// The invariants that are still checked, since each gets only one finding.
    unbroken: Vec<usize>,
    progress: Option<Progress>,
    next_progress: usize,
}

impl<'s> Session<'s> {
    pub fn begin(game: &'s mut dyn Game, rules: &'s Rules, budget: usize) -> Fallible<Self> {
        install_hook();
        let mut session = Self {
            game,
            rules,
            budget,
            played: 0,
            route: Vec::new(),
            faults: Vec::new(),
            doubts: Vec::new(),
            routes: vec![None; rules.states.len()],
            unbroken: (0..rules.invariants.len()).collect(),
            progress: Progress::on_terminal(),
            next_progress: 0,
        };
        session.start()?;
        session.save(Snapshot::Start)?;
        session.note_route();
        session.note_breaches();
        Ok(session)
    }

    pub fn outcome(self) -> Outcome {
        let Self { faults, doubts, routes, played, .. } = self;
        let (situations, is_exhaustive, is_replay) = (None, false, false);
        Outcome { faults, doubts, routes, played, situations, is_exhaustive, is_replay }
    }

    pub fn left(&self) -> usize {
        self.budget - self.played
    }

    /// How many more inputs may be played before the count reaches `until`.
    pub fn left_before(&self, until: usize) -> usize {
        until.saturating_sub(self.played)
    }

    /// The count of played inputs at which to stop, to spend no more than `effort`.
    pub fn after(&self, effort: usize) -> usize {
        self.played + effort.min(self.left())
    }

    pub fn start(&mut self) -> Fallible {
        self.route.clear();
        catch(|| self.game.start()).map_err(|panic| Misuse::StartPanicked(*panic))?;
        if self.game.depth() == 0 { Err(Misuse::StartsFinished.into()) } else { Ok(()) }
    }

    pub fn restart(&mut self) -> Fallible {
        self.route.clear();
        if self.restore(Snapshot::Start)? { Ok(()) } else { self.start() }
    }

    pub fn save(&mut self, snapshot: Snapshot) -> Fallible {
        Ok(catch(|| self.game.save(snapshot)).map_err(|panic| Misuse::ClonePanicked(*panic))?)
    }

    pub fn restore(&mut self, snapshot: Snapshot) -> Fallible<bool> {
        if !self.rules.has_snapshots {
            return Ok(false);
        }
        Ok(catch(|| self.game.restore(snapshot)).map_err(|panic| Misuse::ClonePanicked(*panic))?)
    }

    /// Plays `route` from the start, with no checks.
    pub fn replay(&mut self, route: &[Input]) -> Fallible<Replay> {
        self.restart()?;
        let mut begun = 0;
        let result = catch(|| self.game.play_all(route, &mut begun));
        self.route.extend_from_slice(&route[..begun]);
        self.count(begun);
        Ok(match result {
            Ok(()) if begun == route.len() => Replay::Whole,
            Ok(()) => Replay::FinishedEarly,
            Err(panic) => Replay::Panicked(panic),
        })
    }

    /// Goes back to the end of a route that has been played before.
    pub fn return_to(&mut self, route: &[Input], snapshot: Snapshot) -> Fallible {
        if self.restore(snapshot)? {
            route.clone_into(&mut self.route);
            return Ok(());
        }
        let then = match self.replay(route)? {
            Replay::Whole => return self.save(snapshot),
            Replay::FinishedEarly => format!("input {} finished the stack", self.route.len()),
            Replay::Panicked(panic) => {
                format!("input {} panicked{}", self.route.len(), Quoted(&panic))
            }
        };
        Err(self.not_deterministic(route, "they were all played".to_owned(), then))
    }

    /// Plays one input, and notes any fault.
    #[inline(always)]
    pub fn step(&mut self, input: Input) -> Step {
        match self.play(input) {
            Ok(moved) => {
                if !self.unbroken.is_empty() {
                    self.note_breaches();
                }
                if moved { Step::Moved } else { Step::Stayed }
            }
            Err(panic) => {
                self.note(Cause::Panic(*panic));
                Step::Panicked
            }
        }
    }

    /// As `step`, after a route of `length` that is written out only if a fault needs it. Doing that
    /// at every step would undo the gain of a snapshot. Returns whether the game survived.
    pub fn step_after(
        &mut self,
        length: usize,
        route: impl Fn() -> Vec<Input>,
        input: Input,
    ) -> bool {
        self.route.clear();
        let panic = self.play(input).err().map(|panic| Cause::Panic(*panic));
        let note = |session: &mut Self, cause| {
            if session.is_shortest(&cause, length + 1) {
                session.route = [route(), vec![input]].concat();
                session.note(cause);
            }
        };
        if let Some(panic) = panic {
            note(self, panic);
            return false;
        }
        while let Some(breach) = self.next_breach() {
            note(self, breach);
        }
        true
    }

    #[inline(always)]
    pub fn play(&mut self, input: Input) -> Result<bool, Box<Panic>> {
        self.route.push(input);
        self.count(1);
        catch(|| self.game.play(input))
    }

    /// What is wrong with this invariant now, if anything.
    #[inline]
    pub fn breach(&mut self, invariant: usize) -> Option<Cause> {
        match catch(|| self.game.holds(invariant)) {
            Ok(true) => None,
            Ok(false) => Some(Cause::Invariant(invariant, None)),
            Err(panic) => Some(Cause::Invariant(invariant, Some(*panic))),
        }
    }

    #[inline(never)]
    fn note_breaches(&mut self) {
        while let Some(breach) = self.next_breach() {
            self.note(breach);
        }
    }

    /// Finds an invariant that has just been broken, and stops checking it.
    #[inline]
    fn next_breach(&mut self) -> Option<Cause> {
        for position in 0..self.unbroken.len() {
            if let Some(breach) = self.breach(self.unbroken[position]) {
                self.unbroken.remove(position);
                return Some(breach);
            }
        }
        None
    }

    /// Keeps the route so far, if it is the shortest to the top state.
    pub fn note_route(&mut self) {
        if let Some(top) = self.game.top() {
            let best = &mut self.routes[top];
            if best.as_ref().is_none_or(|best| self.route.len() < best.len()) {
                *best = Some(self.route.clone());
            }
        }
    }

    pub fn describe(&self, route: &[Input]) -> String {
        InputList(route.iter().map(|input| self.game.describe(*input)).collect()).to_string()
    }

    pub fn not_deterministic(&self, route: &[Input], first: String, then: String) -> Box<Misuse> {
        let (inputs, has_snapshots) = (self.describe(route), self.rules.has_snapshots);
        Box::new(Misuse::NotDeterministic { inputs, first, then, has_snapshots })
    }

    #[inline]
    fn count(&mut self, inputs: usize) {
        self.played += inputs;
        if self.played >= self.next_progress {
            self.show_progress();
        }
    }

    #[cold]
    fn show_progress(&mut self) {
        let Some(progress) = &mut self.progress else {
            self.next_progress = usize::MAX;
            return;
        };
        self.next_progress = self.played + Progress::STRIDE;
        progress.show(|| {
            format!(
                "exploring `{}`: {} of {} inputs, findings: {}, edges left: {}",
                self.rules.machine,
                self.played,
                self.budget,
                self.faults.len(),
                self.game.missed_edges()
            )
        });
    }
}
