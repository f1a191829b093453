//! Its states do as they are told, and log all that happens to them.

use std::collections::VecDeque;
use std::rc::Rc;

use state_stack::{
    Below, FromAbove, Machine, Next, Returns, State, Transition, TransitionKind, state_machine,
};

#[state_machine(context = World, error = Failed, output = u8, observe = observe, retire = retire)]
#[derive(Debug, Clone, PartialEq)]
pub enum Screen {
    #[state(initial, replace(Home > Folder))]
    Login(Life),
    #[state(initial, push(Folder > Folder > Ask), reset(Login), receives = u8)]
    Home(Life),
    #[state(push(Folder, Ask), replace(File, Folder), pop_to(Home), at_most = 3)]
    Folder(Life),
    #[state(push(Folder), replace(Folder > Folder), at_most = 1)]
    File(Life),
    #[state(returns = u8, cancel = 0, pop_to(Home))]
    Ask(Life),
    #[state(interrupt(over = Home), push(Folder), pop_to(Home))]
    Search(Life),
    #[state(interrupt, reset(Home > Folder))]
    Help(Life),
}

/// Counts the states alive through its `Rc`.
#[derive(Debug, Clone, PartialEq)]
pub struct Life(pub Rc<()>);

#[derive(Debug, PartialEq)]
pub struct Failed;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Order {
    Stay,
    /// A transition of this kind to one state, or along a path.
    Go(TransitionKind, &'static [ScreenId]),
    /// From `Folder`, into `File`.
    ReplaceInto,
    Pop,
    PopWith(u8),
    Back,
    PopToHome,
    PopToHomeWith(u8),
    Uncover,
    Quit,
    QuitWith(u8),
    Fail,
    Panic,
}

#[derive(Default)]
pub struct World {
    pub orders: VecDeque<Order>,
    pub log: Vec<String>,
    /// How many more lines are logged before the code that logs one panics.
    pub lines_until_panic: Option<usize>,
    pub alive: Rc<()>,
}

impl World {
    pub fn life(&self) -> Life {
        Life(self.alive.clone())
    }

    pub fn stack(&self, ids: &[ScreenId]) -> Result<ScreenStack, state_stack::InvalidStack> {
        ScreenStack::from_states(ids.iter().map(|id| match id {
            ScreenId::Login => Login(self.life()).into(),
            ScreenId::Home => Home(self.life()).into(),
            ScreenId::Folder => Folder(self.life()).into(),
            ScreenId::File => File(self.life()).into(),
            ScreenId::Ask => Ask(self.life()).into(),
            ScreenId::Search => Search(self.life()).into(),
            ScreenId::Help => Help(self.life()).into(),
        }))
    }

    fn write(&mut self, line: String) {
        self.log.push(line);
        if self.lines_until_panic.is_some_and(|lines| lines < self.log.len()) {
            quiet_panic();
        }
    }

    fn hook<S: State<Screen>>(&mut self, hook: &str, below: &Below<'_, S, Screen>) {
        self.write(format!("{hook} {} at {}", Screen::id_for::<S>(), below.iter().count()));
    }
}

fn quiet_panic() -> ! {
    std::panic::resume_unwind(Box::new("as ordered"))
}

fn observe(world: &mut World, it: Transition<ScreenId>) {
    world.write(format!("{it}, kept {} of {}, host {}", it.kept(), it.depth(), it.by_host()));
}

fn retire(world: &mut World, state: Screen, kind: TransitionKind) {
    world.write(format!("retire {} for {kind}", state.name()));
}

#[state_machine(Screen)]
pub trait Puppet: State<Screen> {
    /// The transition for an order that needs an option, if this state has it.
    fn declared(world: &World, order: Order) -> Option<Next<Self>>;

    #[transition]
    fn obey(&mut self, world: &mut World) -> Result<Next<Self>, Failed> {
        Ok(match world.orders.pop_front().unwrap_or(Order::Stay) {
            Order::Back => Next::back(),
            Order::Go(TransitionKind::Interrupt, [ScreenId::Search]) => {
                Next::interrupt(Search(world.life()))
            }
            Order::Go(TransitionKind::Interrupt, [ScreenId::Help]) => {
                Next::interrupt(Help(world.life()))
            }
            Order::Uncover => Next::uncover(),
            Order::Quit => Next::quit(),
            Order::QuitWith(output) => Next::quit_with(output),
            Order::Fail => return Err(Failed),
            Order::Panic => quiet_panic(),
            order => Self::declared(world, order).unwrap_or_else(Next::stay),
        })
    }

    #[transition(bubble, past_interrupts)]
    fn shout(&mut self, world: &mut World, at: ScreenId) -> Result<Option<Next<Self>>, Failed> {
        (at == Screen::id_for::<Self>()).then(|| self.obey(world)).transpose()
    }

    #[enter]
    fn enter(&mut self, world: &mut World, #[below] below: Below<'_, Self>) {
        world.hook("enter", &below);
    }

    #[exit]
    fn exit(&mut self, world: &mut World, #[below] below: Below<'_, Self>) {
        world.hook("exit", &below);
    }

    #[pause]
    fn pause(&mut self, world: &mut World, #[below] below: Below<'_, Self>) {
        world.hook("pause", &below);
    }

    #[resume]
    fn resume(&mut self, world: &mut World, #[below] below: Below<'_, Self>) {
        world.hook("resume", &below);
    }
}

macro_rules! puppets {
    ($($state:ident { $($kind:ident $method:ident($($to:ident),+),)* ; $($order:pat => $next:expr),* })*) => {$(
        impl Puppet for $state {
            #[allow(unused_parens, clippy::double_parens)]
            fn declared(_world: &World, order: Order) -> Option<Next<Self>> {
                Some(match order {
                    $(Order::Go(TransitionKind::$kind, [$(ScreenId::$to),+]) => {
                        Next::$method(($($to(_world.life())),+))
                    })*
                    $($order => $next,)*
                    _ => return None,
                })
            }
        }
    )*};
}

puppets! {
    Login { Replace replace(Home), Replace replace_path(Home, Folder),; Order::Pop => Next::pop() }
    Home {
        Push push(Folder), Push push_path(Folder, Folder, Ask), Reset reset(Login),;
        Order::Pop => Next::pop()
    }
    Folder {
        Push push(Folder), Push push(Ask), Replace replace(File), Replace replace(Folder),;
        Order::Pop => Next::pop(),
        Order::ReplaceInto => Next::replace_into::<File>(),
        Order::PopToHome => Next::pop_to::<Home>(),
        Order::PopToHomeWith(value) => Next::pop_to_with::<Home>(value)
    }
    File {
        Push push(Folder), Replace replace(Folder), Replace replace_path(Folder, Folder),;
        Order::Pop => Next::pop()
    }
    Ask {
        ;
        Order::PopWith(value) => Next::pop_with(value),
        Order::PopToHome => Next::pop_to::<Home>(),
        Order::PopToHomeWith(value) => Next::pop_to_with::<Home>(value)
    }
    Search {
        Push push(Folder),;
        Order::Pop => Next::pop(),
        Order::PopToHome => Next::pop_to::<Home>(),
        Order::PopToHomeWith(value) => Next::pop_to_with::<Home>(value)
    }
    Help { Reset reset(Home), Reset reset_path(Home, Folder),; Order::Pop => Next::pop() }
}

impl From<Folder> for File {
    fn from(folder: Folder) -> Self {
        Self(folder.0)
    }
}

impl<C: Returns<u8, Screen>> ScreenOnReturn<C> for Folder {
    fn on_return_below(
        &mut self,
        world: &mut World,
        value: u8,
        below: Below<'_, Self>,
    ) -> Result<Next<Self>, Failed> {
        world.hook(&format!("{value} to"), &below);
        self.obey(world)
    }
}

impl ScreenOnReturn<FromAbove<Self>> for Home {
    fn on_return(&mut self, world: &mut World, value: u8) -> Result<Next<Self>, Failed> {
        world.write(format!("{value} to Home at 0"));
        self.obey(world)
    }
}
