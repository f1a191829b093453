//! What a host can do, carried out by the model, by a stack, and by a stepper.

use state_stack::{Next, Progress, Status, Stepper};

use super::puppets::{Puppet, state};
use super::*;
use crate::voyage::model::{Entry, Model, Move, Name, Stop};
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
    stack.iter().map(|state| (state.name(), state.serial())).collect()
}

fn target(names: &[Name], serial: u32) -> ScreenStack {
    ScreenStack::from_states(names.iter().copied().zip(serial..).map(state)).unwrap()
}

fn first(count: usize) -> impl FnMut(&Screen, &Screen) -> bool {
    let mut asked = 0..count;
    move |_, _| asked.next().is_some()
}

impl Call {
    fn actor(&self, stack: &[Entry]) -> Option<usize> {
        let down = if let Self::Covered(down) = self { down % stack.len().max(1) } else { 0 };
        stack.len().checked_sub(1 + down)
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
                let kept: Vec<_> =
                    pairs.take_while(|(old, new)| old.0 == **new).map(|it| *it.0).collect();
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
                return stack.shout(world, self.actor(&states).map_or(0, |it| states[it].1));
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
                        match copy { $(Screen::$state(mut it) => stepper.queue(index, it.obey(world)?),)* }
                    };
                }
                queue!(Login Home Folder Editor Discard Peek Ask Tabs Search Conflict Alert Help Feedback Unsent).unwrap();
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
        while let Some(progress) = stepper.advance(world)? {
            let state = entries(stepper).get(stepper.index()).copied();
            let hook = |hook, id: ScreenId| {
                format!("{hook} {}", state.filter(|it| it.0 == id.name()).unwrap().1)
            };
            let said = match progress {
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
        Ok(is_refused)
    }
}
