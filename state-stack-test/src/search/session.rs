//! Plays the game: starts it, goes back to where it has been, and counts each input against the budget.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::fast::FixedState;

use crate::game::snapshots::Snapshot;
use crate::game::subject::Game;
use crate::misuse::Misuse;
use crate::numbers::{InputNo, StateNo};
use crate::route_tree::{Branch, ROOT};
use crate::search::budget::Budget;
use crate::search::milestones::Milestones;
use crate::search::outcome::{Check, Concern, Outcome};
use crate::search::rules::Rules;
use crate::search::sightings::Sightings;
use crate::watch::hook::{Caught, OwnHook, catch};
use crate::watch::last_words::Watchdog;
use crate::watch::status_line::StatusLine;
use crate::watch::trail::{Trail, TrailWriter};

/// How far a replay came.
pub(crate) enum Replay {
    Whole,
    /// The stack finished, or there was no reason to go on.
    CutShort,
    Panicked(Box<Caught>),
}

pub(crate) struct Session<'s> {
    pub game: &'s mut dyn Game,
    pub rules: &'s Rules,
    pub budget: Budget,
    pub outcome: Outcome,
    /// The inputs since the start, or since the stem.
    pub route: Vec<InputNo>,
    /// A beginning of the route, and its length. Writing it out each time would undo the gain of a snapshot.
    stem: (Branch, usize),

    /// The checks that have not failed, since each gets only one finding.
    pub unbroken: Vec<Check>,
    pub unmet_goals: Vec<usize>,
    pub milestones: Milestones,
    pub sightings: Sightings,
    /// Where inputs have led from situations, since all of those were thought to have been seen.
    pub successors: HashMap<(usize, InputNo), usize, FixedState>,
    pub spent_on_shrinking: usize,
    /// Room for what the user's closures return.
    pub weights: Vec<u32>,
    pub values: Vec<u64>,

    pub hook: OwnHook,
    writer: TrailWriter,
    status_line: Option<StatusLine>,
    next_look: usize,
    _watchdog: Watchdog,
}

impl<'s> Session<'s> {
    /// The game is at its start.
    pub fn new(game: &'s mut dyn Game, rules: &'s Rules, budget: Budget) -> Self {
        let (settings, writer) =
            (&rules.settings, TrailWriter::new(rules.machine, Arc::clone(&rules.names)));
        let mut session = Self {
            game,
            rules,
            budget,
            outcome: Outcome { goals: vec![None; settings.goals.len()], ..Outcome::default() },
            route: Vec::new(),
            stem: (ROOT, 0),
            unbroken: (0..settings.invariants.len()).map(Check::Invariant).collect(),
            unmet_goals: (0..settings.goals.len()).collect(),
            milestones: Milestones::new(rules.measures),
            sightings: Sightings::default(),
            successors: HashMap::default(),
            spent_on_shrinking: 0,
            weights: vec![0; rules.choices as usize],
            values: vec![0; rules.measures],
            hook: OwnHook::install(),
            _watchdog: Watchdog::start(&writer.trail, settings.input_limit),
            status_line: StatusLine::on_terminal().filter(|_| !writer.is_echoing()),
            writer,
            next_look: 0,
        };
        session.start();
        session.save(Snapshot::Start);
        session
    }

    pub fn finish(self) -> Outcome {
        let Self { budget, outcome, .. } = self;
        Outcome { played: budget.played, is_cut_by_time: budget.is_cut_by_time(), ..outcome }
    }

    pub fn top(&self) -> Option<StateNo> {
        self.game.position().top
    }

    pub fn trail(&self) -> &Trail {
        &self.writer.trail
    }

    pub fn whole_length(&self) -> usize {
        self.stem.1 + self.route.len()
    }

    pub fn whole_route(&self) -> Vec<InputNo> {
        [&self.trail().tree().route(self.stem.0), &self.route[..]].concat()
    }

    /// Runs the user's code under the watchdog, and catches its panic.
    #[inline(always)]
    pub fn guarded<R>(&mut self, call: impl FnOnce(&mut dyn Game) -> R) -> Result<R, Box<Caught>> {
        self.writer.pulse();
        let result = catch(|| call(self.game));
        self.writer.pulse();
        result
    }

    /// For the closure of this option, which is no part of the game.
    #[inline]
    pub fn ask<R>(&mut self, option: &'static str, call: impl FnOnce(&mut dyn Game) -> R) -> R {
        self.guarded(call).unwrap_or_else(|caught| {
            let inputs = self.rules.names.list(&self.whole_route());
            Misuse::ClosurePanicked { option, inputs, panic: caught.panic }.raise()
        })
    }

    /// Makes a new game, never from a snapshot.
    pub fn start(&mut self) {
        self.set_route((ROOT, 0), &[]);
        let started = self.guarded(|game| game.start());
        self.hook.reclaim();
        match started {
            Err(caught) => Misuse::StartPanicked(caught.panic).raise(),
            Ok(()) if self.top().is_none() => Misuse::StartsFinished.raise(),
            Ok(()) => {}
        }
    }

    pub fn restart(&mut self) {
        if !self.restore(Snapshot::Start, (ROOT, 0), &[]) {
            self.start();
        }
    }

    pub fn save(&mut self, snapshot: Snapshot) {
        if self.rules.has_snapshots {
            self.copying(|game| game.save(snapshot));
        }
    }

    /// Returns whether there is such a snapshot, to which `stem` and then `route` lead.
    pub fn restore(
        &mut self,
        snapshot: Snapshot,
        stem: (Branch, usize),
        route: &[InputNo],
    ) -> bool {
        let is_restored = self.rules.has_snapshots && self.copying(|game| game.restore(snapshot));
        if is_restored {
            self.set_route(stem, route);
        }
        is_restored
    }

    fn copying<R>(&mut self, call: impl FnOnce(&mut dyn Game) -> R) -> R {
        self.guarded(call).unwrap_or_else(|caught| Misuse::SnapshotPanicked(caught.panic).raise())
    }

    pub fn set_route(&mut self, stem: (Branch, usize), route: &[InputNo]) {
        self.stem = stem;
        route.clone_into(&mut self.route);
        self.writer.rewind(stem.0, route);
        self.trail().length.store(route.len(), Relaxed);
        self.milestones.rewind();
    }

    /// Plays `route` from the start, with no checks.
    pub fn replay(&mut self, route: &[InputNo]) -> Replay {
        self.restart();
        if self.writer.is_echoing() {
            return self.play_while(route, |_, _| true);
        }
        self.writer.rewind(ROOT, route);
        self.writer.pulse();
        let begun = &self.writer.trail.length;
        let (result, begun) = (catch(|| self.game.play_all(route, begun)), begun.load(Relaxed));
        self.writer.pulse();
        self.route.extend_from_slice(&route[..begun]);
        self.count(begun);
        match result {
            Ok(()) if begun == route.len() => Replay::Whole,
            Ok(()) => Replay::CutShort,
            Err(caught) => Replay::Panicked(caught),
        }
    }

    /// Plays `inputs` from where the game is, with no checks, and asks `goes_on` before each.
    pub fn play_while(
        &mut self,
        inputs: &[InputNo],
        mut goes_on: impl FnMut(&mut Self, InputNo) -> bool,
    ) -> Replay {
        for input in inputs {
            if self.top().is_none() || !goes_on(self, *input) {
                return Replay::CutShort;
            }
            if let Err(caught) = self.play(*input) {
                return Replay::Panicked(caught);
            }
        }
        Replay::Whole
    }

    pub fn went_elsewhere(&mut self, route: &[InputNo], first: String, then: String) {
        self.outcome.warn(Concern::WentElsewhere { first, then }, route);
    }

    /// Returns whether the stack has moved.
    #[inline(always)]
    pub fn play(&mut self, input: InputNo) -> Result<bool, Box<Caught>> {
        self.writer.push(self.route.len(), input);
        self.route.push(input);
        self.count(1);
        self.guarded(|game| game.play(input))
    }

    #[inline]
    pub fn count(&mut self, inputs: usize) {
        self.budget.played += inputs;
        if self.budget.played >= self.next_look {
            self.look_at_the_clock();
        }
    }

    #[cold]
    fn look_at_the_clock(&mut self) {
        if self.status_line.is_none() && self.rules.settings.time_limit.is_none() {
            self.next_look = usize::MAX;
            return;
        }
        self.next_look = self.budget.played + self.budget.read_clock();
        if let Some(line) = &mut self.status_line {
            line.show(|| {
                format!(
                    "exploring `{}`: {} of {} inputs, findings: {}, edges left: {}",
                    self.rules.machine,
                    self.budget.played,
                    self.budget.limit(),
                    self.outcome.faults.len(),
                    self.game.chart().missed_edges().count(),
                )
            });
        }
    }
}
