//! The inputs of the game being played, where another thread or a dying process can read them.

use std::env;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::input_names::InputNames;
use crate::numbers::InputNo;
use crate::route_tree::{Branch, ROOT, RouteTree};
use crate::watch::status_line::print_now;

/// With this variable set, each input is printed before it is played.
const ECHO: &str = "STATE_STACK_ECHO";

/// The route is the stem, and then the first `length` of `inputs`.
pub(crate) struct Trail {
    pub machine: &'static str,
    pub names: Arc<InputNames>,
    tree: Mutex<RouteTree>,
    stem: AtomicUsize,
    inputs: Mutex<Arc<[AtomicU32]>>,
    pub length: AtomicUsize,
    /// Grows as the user's code is entered and left, so it is odd while that runs.
    pulse: AtomicUsize,
}

impl Trail {
    pub fn tree(&self) -> MutexGuard<'_, RouteTree> {
        self.tree.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn route(&self) -> Vec<InputNo> {
        let mut route = self.tree().route(self.stem.load(Relaxed));
        let inputs = self.inputs.lock().unwrap_or_else(PoisonError::into_inner);
        route.extend(inputs.iter().take(self.length.load(Relaxed)).map(|it| it.load(Relaxed)));
        route
    }

    /// While the user's code runs, something that changes with each input.
    pub fn beat(&self) -> Option<(usize, usize)> {
        let pulse = self.pulse.load(Relaxed);
        (pulse % 2 == 1).then(|| (pulse, self.length.load(Relaxed)))
    }
}

/// The search's end of a trail. An input costs it two stores and no lock.
pub(crate) struct TrailWriter {
    pub trail: Arc<Trail>,
    inputs: Arc<[AtomicU32]>,
    pulse: usize,
    /// When echoing, the length at which the last line can go on.
    echoed: Option<usize>,
}

impl TrailWriter {
    pub fn new(machine: &'static str, names: Arc<InputNames>) -> Self {
        let [stem, length, pulse] = [ROOT, 0, 0].map(AtomicUsize::new);
        let (tree, inputs) = Default::default();
        let trail = Arc::new(Trail { machine, names, tree, stem, inputs, length, pulse });
        Self {
            trail,
            inputs: Arc::default(),
            pulse: 0,
            echoed: env::var_os(ECHO).map(|_| usize::MAX),
        }
    }

    pub fn is_echoing(&self) -> bool {
        self.echoed.is_some()
    }

    /// Sets the route to `stem`, and has `inputs` ready to follow it as `length` grows.
    pub fn rewind(&mut self, stem: Branch, inputs: &[InputNo]) {
        self.trail.stem.store(stem, Relaxed);
        self.trail.length.store(0, Relaxed);
        if inputs.len() > self.inputs.len() {
            self.grow(inputs.len());
        }
        self.inputs.iter().zip(inputs).for_each(|(slot, input)| slot.store(*input, Relaxed));
        self.echoed = self.echoed.and(Some(usize::MAX));
    }

    #[inline]
    pub fn push(&mut self, position: usize, input: InputNo) {
        if position >= self.inputs.len() {
            self.grow(position + 1);
        }
        self.inputs[position].store(input, Relaxed);
        self.trail.length.store(position + 1, Relaxed);
        if self.echoed.is_some() {
            self.echo(position, input);
        }
    }

    /// Call it on entering the user's code, and on leaving it.
    #[inline]
    pub fn pulse(&mut self) {
        self.pulse = self.pulse.wrapping_add(1);
        self.trail.pulse.store(self.pulse, Relaxed);
    }

    #[cold]
    fn grow(&mut self, length: usize) {
        let old = |position| self.inputs.get(position).map_or(0, |it: &AtomicU32| it.load(Relaxed));
        self.inputs = (0..2 * length).map(old).map(AtomicU32::new).collect();
        *self.trail.inputs.lock().unwrap_or_else(PoisonError::into_inner) =
            Arc::clone(&self.inputs);
    }

    /// Each game gets a line.
    #[cold]
    fn echo(&mut self, position: usize, input: InputNo) {
        let names = &self.trail.names;
        if self.echoed.replace(position + 1) == Some(position) {
            print_now(&format!(", {}", names.name(input)));
        } else {
            let route: Vec<_> = self.trail.route().into_iter().map(|it| names.name(it)).collect();
            print_now(&format!("\nplaying: {}", route.join(", ")));
        }
    }
}
