//! Two machines, and an app that logs their schedules and the plugin's warnings.

use std::cell::RefCell;

pub use bevy_app::prelude::*;
pub use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
pub use bevy_ecs::system::RunSystemOnce;
use bevy_state_stack::StackMachine;
pub use bevy_state_stack::prelude::*;
use state_stack::State;

#[state_machine(driven, context = StackContext, output = u8)]
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Screen {
    #[state(initial, replace(Play > Intro))]
    Title,
    #[state(push(Bag, Intro), replace(Title), receives = u32)]
    Play { score: u32 },
    #[state(overlay)]
    Intro,
    #[state(push(Bag, Confirm), at_most = 3, pop_to(Play), within(Play))]
    Bag { page: u8 },
    #[state(overlay, returns = bool, cancel = false)]
    Confirm,
    #[state(interrupt, overlay, reset(Title))]
    Paused,
}

impl ScreenOnReturn<Confirm> for Bag {
    fn on_return(&mut self, cx: &mut StackContext, sure: bool) -> Next<Self> {
        cx.run(close_bag_if_sure, sure)
    }
}

fn close_bag_if_sure(In(sure): In<bool>, mut bag: Top<Bag>, mut log: ResMut<Log>) {
    log.0.push(format!("answer {sure} on page {}", bag.page));
    if sure {
        bag.next(Next::pop());
    }
}

impl ScreenOnReturn<FromAbove<Self>> for Play {
    fn on_return(&mut self, _: &mut StackContext, points: u32) -> Next<Self> {
        self.score += points;
        Next::push(Intro)
    }
}

#[state_machine(driven)]
#[derive(Clone, Debug, PartialEq)]
pub enum Ai {
    #[state(initial, push(Chase), replace(Flee))]
    Patrol,
    Chase {
        stamina: u32,
    },
    #[state(replace(Patrol))]
    Flee,
    #[state(interrupt)]
    Stagger,
}

#[derive(Resource, Default)]
pub struct Log(pub Vec<String>);

/// An app with no plugin, whose systems run on this thread.
pub fn bare_app() -> App {
    _ = log::set_logger(&KeepsWarnings);
    log::set_max_level(log::LevelFilter::Warn);
    let mut app = App::new();
    // The pools are global, so every test asks for the same: enough threads for a parallel query.
    app.add_plugins(TaskPoolPlugin { task_pool_options: TaskPoolOptions::with_num_threads(6) });
    for label in [First.intern(), Update.intern()] {
        app.edit_schedule(label, |it| _ = it.set_executor(SingleThreadedExecutor::new()));
    }
    app.init_resource::<Log>();
    app
}

/// Both plugins, and nothing else.
pub fn unwatched_app() -> App {
    let mut app = bare_app();
    app.add_plugins((StateStackPlugin::new(Title), StateStackPlugin::<Ai>::for_entities()));
    app
}

/// Both plugins and their messages, and no system.
pub fn quiet_app() -> App {
    let mut app = unwatched_app();
    app.add_message::<StackMoved<Screen>>().add_message::<StackMoved<Ai>>();
    app
}

/// Every schedule of every state writes to the log.
pub fn app() -> App {
    let mut app = quiet_app();
    macro_rules! log_hooks {
        ($($machine:ty: $($state:ty),*;)*) => {$($(log_hooks::<$state, $machine>(&mut app);)*)*};
    }
    log_hooks! {
        Screen: Title, Play, Intro, Bag, Confirm, Paused;
        Ai: Patrol, Chase, Flee, Stagger;
    }
    app
}

fn log_hooks<S: State<M> + 'static, M: StackMachine>(app: &mut App) {
    let id = M::id_for::<S>();
    let log = |hook| move |_: Top<S, M>, mut log: ResMut<Log>| log.0.push(format!("{hook} {id}"));
    app.add_systems(OnStackEnter(id), log("enter"))
        .add_systems(OnStackExit(id), log("exit"))
        .add_systems(OnStackPause(id), log("pause"))
        .add_systems(OnStackResume(id), log("resume"));
}

/// A logging app whose stack is these states, with nothing in the log.
pub fn app_at(states: impl IntoIterator<Item = Screen>) -> App {
    let mut app = app();
    let target = ScreenStack::from_states(states).unwrap();
    app.world_mut().commands().navigate_stack(target, |_, _| false);
    app.world_mut().flush();
    app.frame();
    app
}

pub fn play() -> Screen {
    Play { score: 0 }.into()
}

pub fn bag(page: u8) -> Screen {
    Bag { page }.into()
}

pub fn stack_of<M: StackMachine>(app: &mut App) -> String {
    let world = app.world_mut();
    world.query::<&StateStack<M>>().single(world).unwrap().to_string()
}

pub fn count<C: Component>(app: &mut App) -> usize {
    app.world_mut().query::<&C>().iter(app.world()).count()
}

pub fn note(text: impl ToString) -> impl Fn(ResMut<Log>) {
    let text = text.to_string();
    move |mut log| log.0.push(text.clone())
}

pub trait Drives {
    /// Runs a frame, and takes the log.
    fn frame(&mut self) -> String;
    /// Runs a system now, between frames.
    fn once<Marker>(&mut self, system: impl IntoSystem<(), (), Marker>) -> &mut Self;
    fn screens(&mut self) -> ScreenStack;
    fn ai(&self, entity: Entity) -> String;
    /// An entity whose stack has started, with nothing in the log.
    fn guard(&mut self) -> Entity;
    /// Has an entity's top state ask for a transition, and runs a frame.
    fn ask<S: State<Ai> + 'static>(&mut self, guard: Entity, next: Next<S, Ai>) -> String;
}

impl Drives for App {
    fn frame(&mut self) -> String {
        self.update();
        std::mem::take(&mut self.world_mut().resource_mut::<Log>().0).join(", ")
    }

    #[track_caller]
    fn once<Marker>(&mut self, system: impl IntoSystem<(), (), Marker>) -> &mut Self {
        self.world_mut().run_system_once(system).unwrap();
        self
    }

    fn screens(&mut self) -> ScreenStack {
        let world = self.world_mut();
        (**world.query::<&StateStack<Screen>>().single(world).unwrap()).clone()
    }

    fn ai(&self, entity: Entity) -> String {
        self.world().get::<StateStack<Ai>>(entity).unwrap().to_string()
    }

    fn guard(&mut self) -> Entity {
        let guard = self.world_mut().spawn(StartStack::new(Patrol)).id();
        self.frame();
        guard
    }

    fn ask<S: State<Ai> + 'static>(&mut self, guard: Entity, next: Next<S, Ai>) -> String {
        let mut next = Some(next);
        self.once(move |mut guards: TopQuery<S, (), (), Ai>| {
            guards.get_mut(guard).unwrap().0.next(next.take().unwrap());
        });
        self.frame()
    }
}

thread_local!(static WARNINGS: RefCell<Vec<String>> = RefCell::default());

struct KeepsWarnings;

impl log::Log for KeepsWarnings {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        WARNINGS.with_borrow_mut(|it| it.push(record.args().to_string()));
    }

    fn flush(&self) {}
}

pub fn take_warnings() -> Vec<String> {
    WARNINGS.take()
}

/// There is one warning for each pattern, in which `*` stands for any text.
#[track_caller]
pub fn assert_warned(patterns: &[&str]) {
    let warnings = take_warnings();
    let fits = |(pattern, warning): (&&str, &String)| {
        pattern
            .split('*')
            .try_fold(&**warning, |rest, part| Some(rest.split_once(part)?.1))
            .is_some()
    };
    assert!(
        warnings.len() == patterns.len() && patterns.iter().zip(&warnings).all(fits),
        "expected {patterns:#?}, but the warnings are {warnings:#?}"
    );
}
