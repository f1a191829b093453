//! The states, which do as they are told, and check what they are promised.

use state_stack::{Below, FromAbove, Machine, Next, State, Transition, TransitionKind as Kind};

use super::*;
use crate::voyage::model::{Entry, Name, Order, asker_of, question_of};
use crate::voyage::world::{Feed, quiet_panic};

pub trait Numbered {
    fn numbered(serial: u32) -> Self;
}

pub fn observe(world: &mut World, it: Transition<ScreenId>) {
    let entered = it.to().filter(|_| it.kept() + it.above() < it.depth()).map(ScreenId::name);
    world.mirror.splice(it.kept()..world.mirror.len() - it.above(), entered);
    assert_eq!(world.mirror.len(), it.depth());
    world.write(it.to_string());
}

#[allow(dead_code, reason = "just one of the two machines has it")]
pub fn retire(world: &mut World, state: Screen, kind: Kind) {
    world.write(format!("retire {} for {kind}", state.name()));
}

#[state_machine(Screen)]
pub trait Puppet: State<Screen> {
    fn serial(&self) -> u32;

    /// The transition for an order that needs an option, if this state has it.
    fn declared(order: Order, serial: u32) -> Option<Next<Self>>;

    #[transition]
    fn obey(&mut self, world: &mut World) -> Result<Next<Self>, Failed> {
        let order = world.next_order();
        self.follow(world, order)
    }

    #[skip]
    fn follow(
        &mut self,
        world: &mut World,
        (order, serial): (Order, u32),
    ) -> Result<Next<Self>, Failed> {
        let is_a_yes = matches!(order, Order::PopWith(1) | Order::Back if order != Order::Back || Screen::id_for::<Self>() == ScreenId::Unsent);
        world.released.extend(asker_of(self.serial()).filter(|_| is_a_yes));
        world.released.extend((order == Order::ReplaceInto).then(|| self.serial()));
        Ok(match order {
            Order::Back => Next::back(),
            Order::Go(Kind::Interrupt, ["Search"]) => Next::interrupt(Search(serial)),
            Order::Go(Kind::Interrupt, ["Conflict"]) => Next::interrupt(Conflict(serial)),
            Order::Go(Kind::Interrupt, ["Alert"]) => Next::interrupt(Alert(serial)),
            Order::Go(Kind::Interrupt, ["Help"]) => Next::interrupt(Help(serial)),
            Order::Go(Kind::Interrupt, _) => Next::interrupt(Feedback(serial)),
            Order::Uncover => Next::uncover(),
            Order::Quit => Next::quit(),
            Order::QuitWith => Next::quit_with(5),
            Order::Fail => return Err(Failed),
            Order::Panic => quiet_panic(),
            order => Self::declared(order, serial).unwrap_or_else(Next::stay),
        })
    }

    #[transition(bubble, past_interrupts)]
    fn shout(&mut self, world: &mut World, at: u32) -> Result<Option<Next<Self>>, Failed> {
        (at == self.serial()).then(|| self.obey(world)).transpose()
    }

    /// What the graph proves to be underneath is there, and a question finds the state that asked.
    #[skip]
    fn hook(&self, hook: &str, world: &mut World, below: &Below<'_, Self>) {
        for base in Screen::GRAPH
            .state(Screen::id_for::<Self>())
            .into_iter()
            .flat_map(|it| it.within().chain(it.over()))
        {
            assert!(below.iter().any(|state| state.id() == base));
        }
        let pusher =
            below.iter().next_back().filter(|_| Screen::id_for::<Self>() == ScreenId::Peek);
        if let Some(asker) = asker_of(pusher.and_then(Screen::serial).unwrap_or(self.serial())) {
            assert!(
                below.get::<Editor>().is_some_and(|it| it.0 == asker)
                    || below.get::<Feedback>().is_some_and(|it| it.0 == asker)
            );
        }
        world.hook(hook, self.serial());
    }

    #[enter]
    fn enter(&mut self, world: &mut World, #[below] below: Below<'_, Self>) {
        self.hook("enter", world, &below);
    }

    #[exit]
    fn exit(&mut self, world: &mut World, #[below] below: Below<'_, Self>) {
        let is_guarded =
            HAS_GUARDS && matches!(Screen::id_for::<Self>(), ScreenId::Editor | ScreenId::Feedback);
        let objects = is_guarded && question_of(self.serial()).is_some();
        assert!(!objects || world.released.contains(&self.serial()), "it left unasked");
        self.hook("exit", world, &below);
    }

    #[pause]
    fn pause(&mut self, world: &mut World, #[below] below: Below<'_, Self>) {
        self.hook("pause", world, &below);
    }

    #[resume]
    fn resume(&mut self, world: &mut World, #[below] below: Below<'_, Self>) {
        self.hook("resume", world, &below);
    }
}

macro_rules! puppets {
    ($($state:ident $(calls with $mark:meta,)? { $($kind:ident $method:ident($($to:ident),+),)* ; $($order:pat => $next:expr),* })*) => {
        $($(#[$mark])? impl Puppet for $state {
            $(
                #[cfg_attr(any(), $mark)]
                fn obey(&mut self, world: &mut World) -> Result<Next<Self>, Failed> {
                    let own: u32 = self.0;
                    loop {
                        let result: u8 = match world.next_order() {
                            (Order::Go(Kind::Push, ["Quiz"]), serial) => call!(Quiz(serial)),
                            (Order::Go(Kind::Push, ["Story"]), serial) => call!(Story(serial)),
                            order => return self.follow(world, order),
                        };
                        go_on(world, result, [own, self.0]);
                    }
                }
            )?

            fn serial(&self) -> u32 {
                self.0
            }

            #[allow(unused_parens, unused_variables, unused_mut, clippy::double_parens)]
            fn declared(order: Order, serial: u32) -> Option<Next<Self>> {
                let mut serials = serial..;
                Some(match order {
                    $(Order::Go(Kind::$kind, [$(stringify!($to)),+]) => {
                        Next::$method(($($to::numbered(serials.next()?)),+))
                    })*
                    $($order => $next,)*
                    _ => return None,
                })
            }
        })*

        pub fn state((name, serial): Entry) -> Screen {
            match name {
                $(stringify!($state) => $state::numbered(serial).into(),)*
                "Story" => Story(serial).into(),
                "Aside" => Aside(serial).into(),
                _ => Intro(serial).into(),
            }
        }

        pub const NAMES: &[Name] = &[$(stringify!($state),)* "Story", "Aside", "Intro"];
    };
}

puppets! {
    Login { Replace replace(Home), Replace replace_path(Home, Folder),; Order::Pop => Next::pop() }
    Home {
        Push push(Folder), Push push_path(Folder, Folder, Ask), Push push(Tabs), Reset reset(Login),;
        Order::Pop => Next::pop()
    }
    Folder calls with state_machine(Screen), {
        Push push(Intro), Push push(Folder), Push push(Ask), Push push(Alert), Replace replace(Editor), Replace replace(Folder),;
        Order::Pop => Next::pop(),
        Order::PopToHome => Next::pop_to::<Home>(),
        Order::PopToHomeWith => Next::pop_to_with::<Home>(4)
    }
    Editor calls with state_machine(Screen), {
        Push push(Folder), Push push(Discard), Replace replace(Folder), Replace replace_path(Folder, Folder),;
        Order::Pop => Next::pop(),
        Order::ReplaceInto => Next::replace_into::<Folder>()
    }
    Discard {
        Push push(Peek),;
        Order::PopWith(answer) => Next::pop_with(answer == 1),
        Order::PopToHome => Next::pop_to::<Home>(),
        Order::PopToHomeWith => Next::pop_to_with::<Home>(4)
    }
    Peek { ; Order::Pop => Next::pop() }
    Ask {
        ;
        Order::PopWith(value) => Next::pop_with(value),
        Order::PopToHome => Next::pop_to::<Home>(),
        Order::PopToHomeWith => Next::pop_to_with::<Home>(4)
    }
    Tabs { Push push(Folder),; Order::Pop => Next::pop() }
    Search {
        Push push(Folder),;
        Order::Pop => Next::pop(),
        Order::PopToHome => Next::pop_to::<Home>(),
        Order::PopToHomeWith => Next::pop_to_with::<Home>(4)
    }
    Conflict { ; Order::PopWith(value) => Next::pop_with(value) }
    Alert { ; Order::Pop => Next::pop() }
    Help { Reset reset(Home), Reset reset_path(Home, Folder),; Order::Pop => Next::pop() }
    Feedback calls with state_machine(Screen), { Push push(Unsent),; Order::Pop => Next::pop() }
    Unsent { ; Order::PopWith(answer) => Next::pop_with(answer == 1) }
    Quiz { Replace replace(Quiz), Replace replace(Story), Push push(Alert),; Order::PopWith(value) => Next::pop_with(value) }
    Riddle { ; Order::PopWith(value) => Next::pop_with(value) }
}

/// A method has come back from a call, with the variable that it left there.
fn go_on(world: &mut World, result: u8, [kept, own]: [u32; 2]) {
    assert_eq!(kept, own, "the frame is another state's");
    world.write(format!("{result} to {own}"));
}

macro_rules! scripts {
    ($($script:ident calls($($called:ident)*) { $($order:pat => $next:expr,)* } else $pop:expr;)*) => {$(
        #[state_machine(Screen)]
        impl $script {
            fn run(&mut self, world: &mut World) -> Result<Next<Self>, Failed> {
                let own: u32 = self.0;
                world.write(format!("start to {own}"));
                loop {
                    let result: u8 = match world.next_order() {
                        $((Order::Go(Kind::Push, [stringify!($called)]), serial) => call!($called(serial)),)*
                        $($order => return Ok($next),)*
                        (Order::Quit, _) => return Ok(Next::quit()),
                        (Order::Fail, _) => return Err(Failed),
                        (Order::Panic, _) => quiet_panic(),
                        _ => return Ok($pop),
                    };
                    go_on(world, result, [own, self.0]);
                }
            }
        }
    )*};
}

scripts! {
    Story calls(Riddle Aside) {
        (Order::Go(Kind::Replace, ["Quiz"]), serial) => Next::replace(Quiz(serial)),
        (Order::Go(Kind::Reset, ["Home", "Folder"]), serial) => Next::reset_path((Home(serial), Folder(serial + 1))),
    } else Next::pop_with(0);
    Aside calls(Riddle) {} else Next::pop_with(0);
    Intro calls(Quiz) {
        (Order::Go(Kind::Replace, ["Folder"]), serial) => Next::replace(Folder(serial)),
    } else Next::pop();
}

pub fn serial_of(state: &Screen) -> u32 {
    match state {
        Screen::Story(Story(serial))
        | Screen::Aside(Aside(serial))
        | Screen::Intro(Intro(serial)) => *serial,
        state => state.serial().unwrap(),
    }
}

macro_rules! numbered {
    ($($state:ident)*) => {$(
        impl Numbered for $state {
            fn numbered(serial: u32) -> Self {
                Self(serial)
            }
        }
    )*};
}

numbered!(Login Home Folder Editor Discard Peek Ask Search Conflict Alert Help Feedback Unsent Quiz Story Riddle Intro);

impl Numbered for Tabs {
    fn numbered(serial: u32) -> Self {
        let tab = |number: u32| Nested::new(Feed(serial + number * 100_000));
        Self(serial, Nested::tabs([tab(1), tab(2)]))
    }
}

impl From<Editor> for Folder {
    fn from(editor: Editor) -> Self {
        Self(editor.0)
    }
}

macro_rules! receivers {
    ($($state:ident hears $child:ty: $result:ty),*) => {$(
        impl ScreenOnReturn<$child> for $state {
            fn on_return(&mut self, world: &mut World, result: $result) -> Result<Next<Self>, Failed> {
                world.write(format!("{result} to {}", self.0));
                self.obey(world)
            }
        }
    )*};
}

receivers! {
    Folder hears Ask: u8, Home hears FromAbove<Home>: u8, Home hears Conflict: u8,
    Editor hears Discard: bool, Feedback hears Unsent: bool
}
