//! The runtime against a plain model of the documented rules, on random scripts.

use std::collections::{BTreeSet, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use state_stack::Status;

use crate::puppet::ScreenId::{self, Ask, Field, Help, Menu, Over, Pause, Title, Wizard};
use crate::puppet::{self, Order, Screen, ScreenStack, World};

const ALL: [ScreenId; 8] = [Title, Field, Menu, Wizard, Ask, Over, Pause, Help];

const EDGES: [(ScreenId, Order); 15] = [
    (Title, Order::Replace(Field)),
    (Title, Order::ReplaceInto),
    (Field, Order::Push(Menu)),
    (Field, Order::Push(Ask)),
    (Field, Order::Replace(Field)),
    (Field, Order::Replace(Title)),
    (Menu, Order::Push(Ask)),
    (Menu, Order::Push(Wizard)),
    (Menu, Order::PopTo(Field)),
    (Menu, Order::Reset(Over)),
    (Wizard, Order::Push(Ask)),
    (Wizard, Order::Replace(Ask)),
    (Over, Order::Replace(Title)),
    (Pause, Order::Push(Ask)),
    (Pause, Order::Reset(Title)),
];

#[derive(Debug, Clone, Copy)]
enum Call {
    Top,
    Bubble(ScreenId),
    HostReset,
    HostInterrupt,
    HostQuit,
}

#[derive(Debug, PartialEq)]
enum Outcome {
    Done(Option<Status>),
    Failed,
    Panicked,
}

#[derive(Default)]
struct Model {
    stack: Vec<ScreenId>,
    orders: VecDeque<Order>,
    log: Vec<String>,
}

impl Model {
    fn hook(&mut self, hook: &str) {
        self.log.extend(self.stack.last().map(|top| format!("{hook} {top}")));
    }

    fn enter(&mut self, state: ScreenId) {
        self.stack.push(state);
        self.hook("enter");
    }

    fn exit_down_to(&mut self, depth: usize) {
        while self.stack.len() > depth {
            self.hook("exit");
            self.stack.pop();
        }
    }

    fn interrupt(&mut self, state: ScreenId) {
        if !self.stack.is_empty() && !self.stack.contains(&state) {
            self.hook("pause");
            self.enter(state);
        }
    }

    /// What the state at `index` makes of the next order.
    fn next_order(&mut self, index: usize) -> Order {
        let state = self.stack[index];
        let returns = matches!(state, Wizard | Ask);
        match self.orders.pop_front().unwrap_or(Order::Stay) {
            Order::Back if state == Ask => Order::PopWith(0),
            Order::Back if returns || index == 0 => Order::Stay,
            Order::Back | Order::Pop if !returns => Order::Pop,
            order @ Order::PopWith(_) if returns => order,
            order @ (Order::Interrupt(_) | Order::Quit | Order::Fail | Order::Panic) => order,
            order if EDGES.contains(&(state, order)) => order,
            _ => Order::Stay,
        }
    }

    fn obey(&mut self, index: usize) -> Result<(), Outcome> {
        match self.next_order(index) {
            Order::Stay | Order::Back => {}
            Order::Fail => return Err(Outcome::Failed),
            Order::Panic => return Err(Outcome::Panicked),
            Order::Interrupt(state) => self.interrupt(state),
            Order::Push(state) => {
                if index + 1 == self.stack.len() {
                    self.hook("pause");
                }
                self.exit_down_to(index + 1);
                self.enter(state);
            }
            Order::Pop => {
                self.exit_down_to(index);
                self.hook("resume");
            }
            Order::PopWith(value) => {
                let (parent, child) = (self.stack[index - 1], self.stack[index]);
                self.exit_down_to(index);
                self.hook("resume");
                self.log.push(format!("{parent} gets {value} from {child}"));
                return self.obey(index - 1);
            }
            Order::Replace(state) => self.start_at(index, state),
            Order::ReplaceInto => self.start_at(index, Field),
            Order::Reset(state) => self.start_at(0, state),
            Order::PopTo(state) => {
                self.exit_down_to(self.stack.iter().rposition(|it| *it == state).unwrap() + 1);
                self.hook("resume");
            }
            Order::Quit => self.exit_down_to(0),
        }
        Ok(())
    }

    fn start_at(&mut self, index: usize, state: ScreenId) {
        self.exit_down_to(index);
        self.enter(state);
    }

    fn call(&mut self, call: Call) -> Outcome {
        self.log.clear();
        let taker = match call {
            Call::Top if self.stack.is_empty() => return Outcome::Done(Some(Status::Finished)),
            Call::Top => Some(self.stack.len() - 1),
            Call::Bubble(taker) => {
                let stops = |it: &ScreenId| matches!(it, Pause | Help) || *it == taker;
                self.stack.iter().rposition(stops).filter(|index| self.stack[*index] == taker)
            }
            Call::HostReset => (self.start_at(0, Field), None).1,
            Call::HostInterrupt => (self.interrupt(Pause), None).1,
            Call::HostQuit => (self.exit_down_to(0), None).1,
        };
        let Some(taker) = taker else { return Outcome::Done(None) };
        self.obey(taker).err().unwrap_or(Outcome::Done(Some(match () {
            () if self.stack.is_empty() => Status::Finished,
            () if self.log.is_empty() => Status::Unchanged,
            () => Status::Changed,
        })))
    }
}

fn real_call(stack: &mut ScreenStack, world: &mut World, call: Call) -> Outcome {
    world.log.clear();
    let life = world.life();
    let run = || match call {
        Call::Top => stack.obey(world).map(Some),
        Call::Bubble(taker) => stack.shout(world, taker),
        Call::HostReset => Ok((stack.reset(world, puppet::Field(life)), None).1),
        Call::HostInterrupt => Ok((stack.interrupt(world, puppet::Pause(life)), None).1),
        Call::HostQuit => Ok((stack.quit(world), None).1),
    };
    match catch_unwind(AssertUnwindSafe(run)) {
        Ok(Ok(status)) => Outcome::Done(status),
        Ok(Err(_)) => Outcome::Failed,
        Err(_) => Outcome::Panicked,
    }
}

fn every_order() -> Vec<Order> {
    use Order::{Back, Fail, Interrupt, Panic, Pop, PopWith, Quit};
    let others = [Pop, PopWith(3), Back, Interrupt(Pause), Interrupt(Help), Quit, Fail, Panic];
    EDGES.iter().map(|edge| edge.1).chain(others).collect()
}

fn script() -> impl Strategy<Value = Vec<(Call, Vec<Order>, Option<usize>)>> {
    let call = prop_oneof![
        20 => Just(Call::Top),
        8 => select(&ALL).prop_map(Call::Bubble),
        1 => Just(Call::HostReset),
        1 => select(&[Call::HostInterrupt, Call::HostQuit, Call::HostReset]),
    ];
    let order = prop_oneof![
        3 => select(every_order()),
        2 => select(&[Menu, Wizard, Ask]).prop_map(Order::Push),
        1 => (1..9_u8).prop_map(Order::PopWith),
    ];
    let hook_panic = proptest::option::weighted(0.1, 0..4_usize);
    proptest::collection::vec((call, proptest::collection::vec(order, 3), hook_panic), 1..120)
}

fn ids(stack: &ScreenStack) -> Vec<ScreenId> {
    stack.iter().map(Screen::id).collect()
}

proptest! {
    #![proptest_config(Config {
        cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn the_runtime_follows_the_model(script in script()) {
        let mut world = World::default();
        let mut stack = world.stack(&[Field]);
        for (call, orders, hook_panic) in script {
            let mut model = Model { stack: ids(&stack), orders: orders.clone().into(), log: vec![] };
            (world.orders, world.hooks_until_panic) = (orders.into(), hook_panic);
            let (expected, outcome) = (model.call(call), real_call(&mut stack, &mut world, call));

            let hooks = model.log.iter().filter(|line| !line.contains("gets")).count();
            if hook_panic.is_some_and(|survivors| survivors < hooks) {
                prop_assert_eq!(outcome, Outcome::Panicked);
                prop_assert!(model.log.starts_with(&world.log));
            } else {
                prop_assert_eq!((outcome, ids(&stack), &world.log), (expected, model.stack, &model.log));
            }
            prop_assert!(Some(stack.depth()) <= ScreenStack::MAX_DEPTH);
            prop_assert_eq!(world.living(), stack.depth());
            prop_assert_eq!(&ScreenStack::from_states(stack.iter().cloned()).unwrap(), &stack);
        }
        drop(stack);
        prop_assert_eq!(world.living(), 0);
    }
}

/// Found by running the model, with no help from the graph that the macro wrote.
fn reachable_stacks() -> BTreeSet<Vec<ScreenId>> {
    let (mut found, mut pending) = (BTreeSet::new(), vec![vec![Title], vec![Field]]);
    while let Some(stack) = pending.pop() {
        for order in every_order().into_iter().filter(|_| !found.contains(&stack)) {
            let mut model = Model { stack: stack.clone(), orders: [order].into(), log: vec![] };
            model.call(Call::Top);
            pending.push(model.stack);
        }
        found.insert(stack);
    }
    found
}

#[test]
fn from_states_accepts_exactly_the_reachable_stacks() {
    let (world, reachable) = (World::default(), reachable_stacks());
    assert_eq!(reachable.iter().map(Vec::len).max(), ScreenStack::MAX_DEPTH);
    for stack in &reachable {
        for top in ALL {
            let longer = [stack.as_slice(), &[top]].concat();
            let loaded = ScreenStack::from_states(longer.iter().map(|id| world.state(*id)));
            let error = loaded.err().map(|error| (error.position(), error.state()));
            assert_eq!(error, (!reachable.contains(&longer)).then_some((stack.len(), top.name())));
        }
    }
}
