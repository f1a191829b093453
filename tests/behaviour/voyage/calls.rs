//! What a host can do, carried out by the model, by a stack, and by a stepper.

use state_stack::{Next, Progress, Status, Stepper, TransitionKind};

use super::puppets::{Puppet, serial_of, state};
use super::*;
use crate::voyage::model::{CALLED, Entry, Model, Move, Name, Order, SCRIPTS, Stop};
use crate::voyage::world::{Feed, Toast, Video};

#[derive(Debug, Clone)]
pub enum Call {
    Top,
    /// A bubbled call, which the state this far down takes.
    Covered(usize),
    Reset,
    Interrupt,
    Quit,
    ForceQuit,
    /// The target, and how many states at the bottom are taken to be the same.
    Navigate(&'static [Name], usize),
    /// One of several moves in a tab of the highest `Tabs`.
    InTab(usize, u8),
}

pub fn entries(stack: &ScreenStack) -> Vec<Entry> {
    stack.iter().map(|state| (state.name(), serial_of(state))).collect()
}

fn is_in_a_call(name: &Name) -> bool {
    CALLED.contains(name) || SCRIPTS.contains(name)
}

/// Calls can only be played into being.
fn target(names: &'static [Name], serial: u32) -> ScreenStack {
    let plain = names.iter().position(is_in_a_call).unwrap_or(names.len());
    let mut stack =
        ScreenStack::from_states(names[..plain].iter().copied().zip(serial..).map(state)).unwrap();
    let orders = (plain..names.len())
        .map(|at| (Order::Go(TransitionKind::Push, &names[at..=at]), serial + at as u32));
    let running = entries(&stack).into_iter().map(|it| (it.1, true)).collect();
    let world = &mut World {
        orders: orders.collect(),
        running,
        mirror: names[..plain].to_vec(),
        ..World::default()
    };
    while !world.orders.is_empty() {
        stack.obey(world).unwrap();
    }
    stack
}

/// How many states a navigation may keep. A frame holds the serial of its caller, so that must go.
pub fn before_any_caller(names: &[Name]) -> usize {
    names.iter().position(is_in_a_call).map_or(usize::MAX, |at| at - 1)
}

fn first(count: usize) -> impl FnMut(&Screen, &Screen) -> bool {
    let mut asked = 0..count;
    move |_, _| asked.next().is_some()
}

impl Call {
    fn actor(&self, stack: &[Entry]) -> Option<usize> {
        let down = if let Self::Covered(down) = self { down % stack.len().max(1) } else { 0 };
        stack.len().checked_sub(1 + down).filter(|&index| !SCRIPTS.contains(&stack[index].0))
    }

    /// The status, for the calls that give one.
    pub fn in_the_model(&self, model: &mut Model, serial: u32) -> Result<Option<Status>, Stop> {
        let host = |model: &mut Model, it| model.apply(it).map(|_| None);
        match *self {
            Self::Top | Self::Covered(_) => match self.actor(&model.stack) {
                Some(index) => model.obey(model.stack[index]).map(Some),
                None => Ok(None),
            },
            Self::Reset => {
                host(model, Move { entering: vec![("Home", serial)], ..Move::default() })
            }
            Self::Interrupt => Ok((model.interrupt(("Alert", serial)), None).1),
            Self::Quit | Self::ForceQuit if model.stack.is_empty() => Ok(None),
            Self::Quit => host(model, Move::default()),
            Self::ForceQuit => {
                host(model, Move { unasked: model.stack.clone(), ..Move::default() })
            }
            Self::Navigate(names, same) => {
                let pairs =
                    model.stack.iter().zip(names).take(same.min(model.question().unwrap_or(same)));
                let kept: Vec<_> = pairs
                    .take_while(|(old, new)| old.0 == **new && !is_in_a_call(new))
                    .map(|it| *it.0)
                    .collect();
                let entering: Vec<_> =
                    names.iter().copied().zip(serial..).skip(kept.len()).collect();
                if entering.is_empty() && kept == model.stack {
                    return Ok(Some(if kept.is_empty() {
                        Status::Finished
                    } else {
                        Status::Unchanged
                    }));
                }
                model.apply(Move { kept, entering, ..Move::default() }).map(Some)
            }
            Self::InTab(..) => Ok(None),
        }
    }

    pub fn at_once(
        &self,
        stack: &mut ScreenStack,
        world: &mut World,
        serial: u32,
    ) -> Result<Option<Status>, Failed> {
        let states = entries(stack);
        match *self {
            Self::Top if !states.is_empty() => return stack.obey(world).map(Some),
            Self::Top | Self::Covered(_) => {
                return stack.shout(world, self.actor(&states).map_or(u32::MAX, |it| states[it].1));
            }
            Self::Reset => stack.reset(world, Home(serial)),
            Self::Interrupt => _ = stack.interrupt(world, Alert(serial)),
            Self::Quit => stack.quit(world),
            Self::ForceQuit => stack.force_quit(world),
            Self::Navigate(names, same) => {
                return Ok(Some(stack.navigate(world, target(names, serial), first(same))));
            }
            Self::InTab(tab, action) => {
                let Some(Tabs(_, pages)) = stack.get_mut() else { return Ok(None) };
                match action {
                    0 => pages.select(world, tab),
                    1 => {
                        _ = pages
                            .tab_mut(tab)
                            .drive(world, |_: &mut Feed, _| Next::push(Video(serial)))
                    }
                    2 => {
                        _ = pages
                            .tab_mut(tab)
                            .drive(world, |_: &mut Video, _| Next::replace(Video(serial)))
                    }
                    3 => _ = pages.tab_mut(tab).interrupt(world, Toast(serial)),
                    _ => _ = pages.tab_mut(tab).back(world),
                }
            }
        }
        Ok(None)
    }

    /// Also says whether a step was a refusal. A stepper lends only the highest of a kind of state,
    /// so a copy of the state takes the order.
    pub fn step_by_step(
        &self,
        stepper: &mut Stepper<Screen>,
        world: &mut World,
        serial: u32,
    ) -> Result<bool, Failed> {
        match *self {
            Self::Top | Self::Covered(_) => {
                let Some(index) = self.actor(&entries(stepper)) else { return Ok(false) };
                let copy = stepper.iter().nth(index).cloned().unwrap();
                macro_rules! queue {
                    ($($state:ident)*) => {
                        match copy { $(Screen::$state(mut it) => stepper.queue(index, it.obey(world)?),)* _ => unreachable!() }
                    };
                }
                queue!(Login Home Folder Editor Discard Peek Ask Tabs Search Conflict Alert Help Feedback Unsent Quiz Riddle).unwrap();
            }
            Self::Reset => stepper.reset(Home(serial)).unwrap(),
            Self::Interrupt => _ = stepper.interrupt(Alert(serial)),
            Self::Quit => stepper.quit(),
            Self::ForceQuit => stepper.force_quit(),
            Self::Navigate(names, same) => {
                stepper.navigate(target(names, serial), first(same)).unwrap()
            }
            Self::InTab(..) => _ = self.at_once(stepper.stack_mut().unwrap(), world, serial)?,
        }
        let (mut is_refused, mut lines) = (false, world.log.len());
        let mut failure = None;
        // After an error a stepper goes on, with the scripts that leave.
        while let Some(progress) = stepper.advance(world).transpose() {
            let Ok(progress) = progress else {
                failure = Some(Failed);
                continue;
            };
            let state = entries(stepper).get(stepper.index()).copied();
            let hook = |hook, id: ScreenId| {
                format!("{hook} {}", state.filter(|it| it.0 == id.name()).unwrap().1)
            };
            let is_a_script = state.is_some_and(|it| SCRIPTS.contains(&it.0));
            let said = match progress {
                Progress::Paused(_)
                | Progress::Exiting(_)
                | Progress::Entered(_)
                | Progress::Resumed(_)
                    if is_a_script =>
                {
                    continue;
                }
                Progress::Paused(id) => hook("pause", id),
                Progress::Exiting(id) => hook("exit", id),
                Progress::Entered(id) => hook("enter", id),
                Progress::Resumed(id) => hook("resume", id),
                Progress::Answered(id) => hook("to", id),
                Progress::Applied(transition) => transition.to_string(),
                _ => {
                    is_refused = true;
                    continue;
                }
            };
            assert!(world.log[lines..].iter().any(|line| line.ends_with(&said)), "{said}");
            lines = world.log.len();
        }
        failure.map_or(Ok(is_refused), Err)
    }
}
