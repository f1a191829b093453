//! A machine with every kind of edge, whose states do as they are told and log what happens to them.

use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::Rc;

use state_stack::{Next, Transition, state_machine};

#[state_machine(context = World, error = Failed, observe = observe)]
#[derive(Debug, Clone, PartialEq)]
pub enum Screen {
    #[state(initial, replace(Field))]
    Title(Life),
    #[state(initial, push(Menu, Ask), replace(Field, Title))]
    Field(Life),
    #[state(overlay, push(Ask, Wizard), pop_to(Field), reset(Over))]
    Menu(Life),
    #[state(returns = u8, push(Ask), replace(Ask))]
    Wizard(Life),
    #[state(overlay, returns = u8, cancel = 0)]
    Ask(Life),
    #[state(replace(Title))]
    Over(Life),
    #[state(interrupt, overlay, push(Ask), reset(Title))]
    Pause(Life),
    #[state(interrupt)]
    Help(Life),
}

/// Tells apart states of one kind, and counts those alive through its `Rc`.
#[derive(Debug, Clone, PartialEq)]
pub struct Life {
    pub serial: u32,
    alive: Rc<()>,
}

#[derive(Debug, PartialEq)]
pub struct Failed;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Order {
    Stay,
    Push(ScreenId),
    Pop,
    PopWith(u8),
    Back,
    Replace(ScreenId),
    /// From `Title`, into `Field`.
    ReplaceInto,
    PopTo(ScreenId),
    Reset(ScreenId),
    Interrupt(ScreenId),
    Quit,
    Fail,
    Panic,
}

#[derive(Default)]
pub struct World {
    /// One for each transition method or `on_return` that runs. With none left, states stay.
    pub orders: VecDeque<Order>,
    pub log: Vec<String>,
    pub observed: Vec<Transition<ScreenId>>,
    /// How many more hooks run before one panics.
    pub hooks_until_panic: Option<usize>,
    born: Cell<u32>,
    alive: Rc<()>,
}

impl World {
    pub fn life(&self) -> Life {
        Life { serial: self.born.replace(self.born.get() + 1), alive: self.alive.clone() }
    }

    pub fn state(&self, id: ScreenId) -> Screen {
        let life = self.life();
        match id {
            ScreenId::Title => Title(life).into(),
            ScreenId::Field => Field(life).into(),
            ScreenId::Menu => Menu(life).into(),
            ScreenId::Wizard => Wizard(life).into(),
            ScreenId::Ask => Ask(life).into(),
            ScreenId::Over => Over(life).into(),
            ScreenId::Pause => Pause(life).into(),
            ScreenId::Help => Help(life).into(),
        }
    }

    pub fn stack(&self, ids: &[ScreenId]) -> ScreenStack {
        ScreenStack::from_states(ids.iter().map(|id| self.state(*id))).unwrap()
    }

    fn hook(&mut self, hook: &str, id: ScreenId) {
        self.log.push(format!("{hook} {id}"));
        match &mut self.hooks_until_panic {
            Some(0) => quiet_panic(),
            Some(left) => *left -= 1,
            None => {}
        }
    }
}

fn quiet_panic() -> ! {
    std::panic::resume_unwind(Box::new("as ordered"))
}

fn observe(world: &mut World, transition: Transition<ScreenId>) {
    world.observed.push(transition);
}

#[state_machine(Screen)]
pub trait Puppet: Sized {
    const ID: ScreenId;

    /// The transition for an order that needs an edge, if this state has it.
    fn declared(world: &World, order: Order) -> Option<Next<Self>>;

    #[transition]
    fn obey(&mut self, world: &mut World) -> Result<Next<Self>, Failed> {
        Ok(match world.orders.pop_front().unwrap_or(Order::Stay) {
            Order::Back => Next::back(),
            Order::Interrupt(ScreenId::Pause) => Next::interrupt(Pause(world.life())),
            Order::Interrupt(ScreenId::Help) => Next::interrupt(Help(world.life())),
            Order::Quit => Next::quit(),
            Order::Fail => return Err(Failed),
            Order::Panic => quiet_panic(),
            order => Self::declared(world, order).unwrap_or_else(Next::stay),
        })
    }

    #[transition(bubble)]
    fn shout(&mut self, world: &mut World, at: ScreenId) -> Result<Option<Next<Self>>, Failed> {
        (at == Self::ID).then(|| self.obey(world)).transpose()
    }

    #[enter]
    fn enter(&mut self, world: &mut World) {
        world.hook("enter", Self::ID);
    }

    #[exit]
    fn exit(&mut self, world: &mut World) {
        world.hook("exit", Self::ID);
    }

    #[pause]
    fn pause(&mut self, world: &mut World) {
        world.hook("pause", Self::ID);
    }

    #[resume]
    fn resume(&mut self, world: &mut World) {
        world.hook("resume", Self::ID);
    }
}

macro_rules! puppets {
    ($($state:ident { $($kind:ident $method:ident $to:ident,)* ; $($order:pat => $next:expr),* })*) => {$(
        impl Puppet for $state {
            const ID: ScreenId = ScreenId::$state;

            fn declared(_world: &World, order: Order) -> Option<Next<Self>> {
                Some(match order {
                    $(Order::$kind(ScreenId::$to) => Next::$method($to(_world.life())),)*
                    $($order => $next,)*
                    _ => return None,
                })
            }
        }
    )*};
}

puppets! {
    Title {
        Replace replace Field,;
        Order::Pop => Next::pop(), Order::ReplaceInto => Next::replace_into::<Field>()
    }
    Field {
        Push push Menu, Push push Ask, Replace replace Field, Replace replace Title,;
        Order::Pop => Next::pop()
    }
    Menu {
        Push push Ask, Push push Wizard, Reset reset Over,;
        Order::Pop => Next::pop(), Order::PopTo(ScreenId::Field) => Next::pop_to::<Field>()
    }
    Wizard { Push push Ask, Replace replace Ask,; Order::PopWith(value) => Next::pop_with(value) }
    Ask { ; Order::PopWith(value) => Next::pop_with(value) }
    Over { Replace replace Title,; Order::Pop => Next::pop() }
    Pause { Push push Ask, Reset reset Title,; Order::Pop => Next::pop() }
    Help { ; Order::Pop => Next::pop() }
}

impl From<Title> for Field {
    fn from(title: Title) -> Self {
        Self(title.0)
    }
}

macro_rules! receivers {
    ($($state:ident hears $child:ident),*) => {$(
        impl ScreenOnReturn<$child> for $state {
            fn on_return(&mut self, world: &mut World, value: u8) -> Result<Next<Self>, Failed> {
                world.log.push(format!("{} gets {value} from {}", Self::ID, $child::ID));
                self.obey(world)
            }
        }
    )*};
}

receivers!(Field hears Ask, Menu hears Ask, Menu hears Wizard, Wizard hears Ask, Pause hears Ask);
