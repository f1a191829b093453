//! The game that is being played, with its types.

use std::cell::{Ref, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};

use foldhash::fast::FixedState;
use indexmap::IndexSet;
use state_stack::__listen::{Listening, address_of};
use state_stack::{Machine, NestedVisitor, Stack};

use crate::chart::Chart;
use crate::game::closures::Closures;
use crate::game::ledger::{Events, Ledger, Named};
use crate::game::position::{Census, Position};
use crate::game::shape::{Outline, breadcrumb, outline_of, shape_of, write_exactly};
use crate::game::snapshots::{Room, Snapshot, abandon};
use crate::game::subject::{Attention, Game, Turn};
use crate::numbers::{InputNo, StateNo};
use crate::watch::listen::Subscription;

const STARTED: &str = "a search starts the game before anything else";

pub(crate) struct LiveGame<'r, 'a, M: Machine, T, I, W> {
    closures: &'r mut Closures<'a, M::Stack, T, I, W>,
    inputs: &'r [I],
    now: Option<W>,
    outline: Outline<M::Id>,
    /// With each state of the outer machine on top, and nothing nested.
    positions: HashMap<M::Id, Position, FixedState>,
    position: Position,
    events: Events,
    room: Room,
    /// Each exact list of states that a situation has had, and a buffer for the next.
    state_lists: IndexSet<Box<[u8]>, FixedState>,
    state_list: Vec<u8>,

    ledger: Rc<RefCell<Ledger>>,
    attention: Attention,
    to_transitions: Option<Listening>,
    to_running_states: Option<Listening>,
    _subscription: Subscription,
}

/// The stack and the world, which borrow only these two fields.
macro_rules! view {
    ($game:ident) => {
        ($game.closures.view)($game.now.as_ref().expect(STARTED))
    };
}

impl<'r, 'a, M: Machine, T, I, W> LiveGame<'r, 'a, M, T, I, W> {
    pub fn new(
        closures: &'r mut Closures<'a, M::Stack, T, I, W>,
        inputs: &'r [I],
        named: Named,
        snapshot_memory: usize,
    ) -> Self {
        let ledger = Rc::new(RefCell::new(Ledger::new::<M>(named)));
        let shared = Rc::clone(&ledger);
        let mut game = Self {
            closures,
            inputs,
            now: None,
            outline: (0, None, 0),
            positions: HashMap::default(),
            position: Position::default(),
            events: Events::default(),
            room: Room::new(snapshot_memory),
            state_lists: IndexSet::default(),
            state_list: Vec::new(),
            ledger,
            attention: Attention::Coverage,
            to_transitions: None,
            to_running_states: None,
            _subscription: Subscription::new(move |stack, news| {
                shared.borrow_mut().hear(stack, news)
            }),
        };
        game.tune_in();
        game
    }

    fn stack(&self) -> &Stack<M> {
        view!(self).0
    }

    /// Catches up with a stack that has moved or been replaced.
    #[inline]
    fn look(&mut self) {
        let is_plain = !M::HAS_NESTED && self.to_transitions.is_none();
        match self.outline.1.filter(|_| is_plain).and_then(|top| self.positions.get(&top)) {
            Some(&Position { top, is_home, is_ending, .. }) => {
                let now = &mut self.position;
                (now.top, now.height, now.is_home, now.is_ending) =
                    (top, self.outline.0, is_home, is_ending);
            }
            None => self.look_closely(),
        }
    }

    #[inline(never)]
    fn look_closely(&mut self) {
        let (stack, mut ledger): (&Stack<M>, _) = (view!(self).0, self.ledger.borrow_mut());
        self.position = Position::of(stack, &mut ledger, None);
        if M::HAS_NESTED || !ledger.is_covered() {
            Census { ledger: &mut ledger, owner: None }.visit(stack, true);
        }
        drop(ledger);
        self.tune_in();
        if let Some(top) =
            self.outline.1.filter(|_| !M::HAS_NESTED && self.to_transitions.is_none())
        {
            self.positions.insert(top, self.position.clone());
        }
    }

    fn replace(&mut self, game: W) {
        (self.now, self.events) = (Some(game), Events::default());
        self.outline = outline_of(self.stack());
        self.look();
    }

    /// Listens only while there is a need, which makes the rest of the search faster.
    fn tune_in(&mut self) {
        let mut ledger = self.ledger.borrow_mut();
        ledger.is_open = self.attention >= Attention::Turns || !ledger.is_covered();
        keep_if(ledger.is_open, &mut self.to_transitions, Listening::to_transitions);
        let wants_states = self.attention == Attention::RunningStates;
        keep_if(wants_states, &mut self.to_running_states, Listening::to_running_states);
    }

    fn before_input(&mut self) {
        let own = address_of(self.stack());
        self.ledger.borrow_mut().before_input(own, self.position.buried_home);
    }

    #[inline(never)]
    fn play_listening(&mut self, input: InputNo) -> bool {
        self.before_input();
        let has_changed = self.play_unheard(input);
        let ((depth, top, _), mut ledger) = (self.outline, self.ledger.borrow_mut());
        if ledger.has_heard_others() {
            let top = top.map(|id| ledger.number::<M>(id, None));
            ledger.after_input(depth, top, has_changed);
        }
        self.events = ledger.events;
        has_changed || self.events.has_restarted
    }

    #[inline]
    fn play_unheard(&mut self, input: InputNo) -> bool {
        let stack =
            (self.closures.play)(self.now.as_mut().expect(STARTED), &self.inputs[input as usize]);
        let after = outline_of::<M>(stack);
        std::mem::replace(&mut self.outline, after) != after
    }
}

fn keep_if(is_wanted: bool, listening: &mut Option<Listening>, begin: fn() -> Listening) {
    if is_wanted != listening.is_some() {
        *listening = is_wanted.then(begin);
    }
}

impl<M: Machine, T, I, W> Drop for LiveGame<'_, '_, M, T, I, W> {
    fn drop(&mut self) {
        abandon(self.now.take());
        self.closures.store.iter_mut().for_each(|store| store.clear());
        self.closures.situations.iter_mut().for_each(|situations| situations.forget());
    }
}

impl<M: Machine, T, I, W> Game for LiveGame<'_, '_, M, T, I, W> {
    fn start(&mut self) {
        // The old game goes first, since it may hold a lock or a file that the new one needs.
        abandon(self.now.take());
        self.ledger.borrow_mut().before_input(0, None);
        let game = (self.closures.start)();
        self.replace(game);
        self.ledger.borrow_mut().after_start(self.outline.0, self.position.tops().last());
    }

    fn play(&mut self, input: InputNo) -> bool {
        let has_moved = if self.to_transitions.is_some() {
            self.play_listening(input)
        } else {
            self.events = Events::default();
            self.play_unheard(input)
        };
        if has_moved {
            self.look();
        }
        has_moved
    }

    fn play_all(&mut self, inputs: &[InputNo], begun: &AtomicUsize) {
        self.before_input();
        let game = self.now.as_mut().expect(STARTED);
        for (input, count) in inputs.iter().zip(1..) {
            begun.store(count, Ordering::Relaxed);
            if (self.closures.play)(game, &self.inputs[*input as usize]).is_finished() {
                break;
            }
        }
        self.outline = outline_of(self.stack());
        self.look();
    }

    fn holds(&mut self, invariant: usize) -> bool {
        let (stack, world) = view!(self);
        (self.closures.invariants[invariant])(stack, world)
    }

    fn meets(&mut self, goal: usize) -> bool {
        let (stack, world) = view!(self);
        (self.closures.goals[goal])(stack, world)
    }

    fn weigh(&mut self, inputs: &[InputNo], weights: &mut [u32]) {
        let (stack, world) = view!(self);
        for (input, weight) in inputs.iter().zip(weights) {
            let input = &self.inputs[*input as usize];
            *weight = self.closures.weight.as_mut().map_or(1, |weigh| weigh(stack, world, input));
        }
    }

    fn measure_progress(&mut self, values: &mut [u64]) {
        let (stack, world) = view!(self);
        for (measure, value) in self.closures.measures.iter_mut().zip(values) {
            *value = measure(stack, world);
        }
    }

    fn picture(&mut self) -> Option<String> {
        let (stack, world) = view!(self);
        self.closures.picture.as_mut().map(|draw| draw(stack, world))
    }

    fn situation(&mut self) -> usize {
        let (stack, world) = view!(self);
        write_exactly::<M>(stack, &mut self.state_list);
        let known = self.state_lists.get_index_of(self.state_list.as_slice());
        let states =
            known.unwrap_or_else(|| self.state_lists.insert_full(self.state_list[..].into()).0);
        let situations = self.closures.situations.as_mut();
        situations.expect("only a fingerprint leads here").number(states, stack, world)
    }

    fn position(&self) -> &Position {
        &self.position
    }

    fn shape(&self) -> u64 {
        if M::HAS_NESTED { self.outline.2 } else { shape_of(self.stack()) }
    }

    fn breadcrumb(&self) -> String {
        breadcrumb::<M>(view!(self).0)
    }

    fn attend(&mut self, attention: Attention) {
        if std::mem::replace(&mut self.attention, attention) != attention {
            self.tune_in();
        }
    }

    fn turn(&self) -> Turn {
        let Self { position, events, .. } = self;
        if events.has_home_moved || position.is_ending {
            Turn::Home
        } else if position.top.is_none() || (events.has_restarted && !position.is_home) {
            Turn::DeadEnd
        } else {
            Turn::Onward
        }
    }

    fn last_to_run(&self) -> Option<StateNo> {
        self.ledger.borrow().events.last_to_run
    }

    fn chart(&self) -> Ref<'_, Chart> {
        Ref::map(self.ledger.borrow(), |ledger| &ledger.chart)
    }

    fn save(&mut self, snapshot: Snapshot) {
        if let (Some(store), Some(now)) = (&mut self.closures.store, &self.now) {
            store.forget(snapshot);
            if self.room.has_space(store.len()) {
                store.save(snapshot, now);
            }
        }
    }

    fn restore(&mut self, snapshot: Snapshot) -> bool {
        let store = self.closures.store.as_mut().filter(|store| store.contains(snapshot));
        let restored = store.and_then(|store| {
            abandon(self.now.take());
            store.restore(snapshot)
        });
        restored.map(|game| self.replace(game)).is_some()
    }

    fn forget(&mut self, snapshot: Snapshot) {
        self.closures.store.iter_mut().for_each(|store| store.forget(snapshot));
    }
}
