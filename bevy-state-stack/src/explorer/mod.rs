//! Lets the explorer of `state-stack-test` play an `App`, with the feature `explorer`.

mod controls;
mod screen;

use std::ops::Deref;
use std::time::Duration;

use bevy_app::App;
use bevy_ecs::error::FallbackErrorHandler;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use bevy_input::InputPlugin;
use bevy_input::keyboard::KeyCode;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use state_stack_test::{AppExplorer, Explorer};

use crate::component::StateStack;
use crate::current::Stacks;
use crate::machine::StackMachine;
use crate::mistakes;

const MOST_BUTTONS: usize = 32;
const FRAME: Duration = Duration::from_micros(16_667);
/// A wait is one second, in frames that are short enough for virtual time to count them whole.
const FRAMES_OF_A_WAIT: u32 = 5;
const LONGEST_WAIT: usize = 60;
/// An `App` is thousands of times slower than a stack alone.
const BUDGET: usize = 25_000;

/// What the player does.
///
/// ```
/// use bevy_input::keyboard::KeyCode;
/// use bevy_state_stack::explorer::PlayerInput::{self, *};
///
/// let route: [PlayerInput; 3] = [Key(KeyCode::Enter), Wait, Click(0)];
/// assert_eq!(format!("{route:?}"), "[Key(Enter), Wait, Click(0)]");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PlayerInput {
    /// Holds a key for one frame, and lets it go in the next.
    Key(KeyCode),
    /// Clicks the button with this number, among those that are showing. The report's pictures have the numbers.
    Click(usize),
    /// Lets one second pass.
    Wait,
}

/// An `App` that is being explored. It derefs to that.
///
/// ```
#[doc = example_machines!()]
/// use bevy_state_stack::explorer::explore_app;
///
/// let build = |app: &mut App| _ = app.add_plugins(StateStackPlugin::new(Title));
/// let report = explore_app::<Screen>(build, [])
///     .invariant("no entity leaks", |_, app| app.world().entity_count() < 1_000)
///     .budget(100)
///     .run();
/// assert!(report.findings().is_empty());
/// ```
pub struct PlayedApp<M: StackMachine> {
    app: App,
    buttons: Vec<Entity>,
    /// Stands for the stack once the app has exited.
    ended: M::Stack,
    has_exited: bool,
}

impl<M: StackMachine> Deref for PlayedApp<M> {
    type Target = App;

    fn deref(&self) -> &App {
        &self.app
    }
}

/// An explorer for the app's stack of `M`, which presses these keys, clicks the buttons that are
/// showing, and waits. `build` adds the game to a new `App` that has time and input, and no window.
///
/// A system's error and each of the plugin's warnings count as a panic.
pub fn explore_app<'a, M>(
    build: impl Fn(&mut App) + 'a,
    keys: impl IntoIterator<Item = KeyCode>,
) -> AppExplorer<'a, M, PlayedApp<M>, PlayerInput>
where
    M: StackMachine,
{
    let inputs = keys.into_iter().map(PlayerInput::Key).chain([PlayerInput::Wait]);
    let inputs = inputs.chain((0..MOST_BUTTONS).map(PlayerInput::Click));
    Explorer::for_app(move || PlayedApp::new(&build), PlayedApp::stack, inputs, PlayedApp::play)
        .weight(|_, app, input| {
            u32::from(!matches!(*input, PlayerInput::Click(number) if number >= app.buttons.len()))
        })
        .picture(|_, app| screen::describe(app.world(), &app.buttons))
        .longest_wait(LONGEST_WAIT)
        .budget(BUDGET)
}

impl<M: StackMachine> PlayedApp<M> {
    fn new(build: impl Fn(&mut App)) -> Self {
        let (app, ended) = (App::new(), M::empty_stack());
        let mut played = Self { app, buttons: Vec::new(), ended, has_exited: false };
        played.act(|Self { app, .. }| {
            app.add_plugins((TimePlugin, InputPlugin));
            build(app);
            app.finish();
            app.cleanup();
            // A handler that only logs would hide the errors.
            app.insert_resource(FallbackErrorHandler::default());
            for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
                schedule.set_executor(SingleThreadedExecutor::new());
            }
            let name = M::GRAPH.name();
            assert!(
                app.world().get_resource::<Stacks<M>>().is_some_and(|it| it.app.is_some()),
                "the app has no `{name}` stack to explore: add `StateStackPlugin::new(..)`"
            );
        });
        played.act(|played| played.run_frame(FRAME));
        played
    }

    fn stack(&self) -> &M::Stack {
        let world = self.app.world();
        let entity = world.resource::<Stacks<M>>().app.filter(|_| !self.has_exited);
        entity.and_then(|it| world.get::<StateStack<M>>(it)).map_or(&self.ended, |it| it)
    }

    fn play(&mut self, input: &PlayerInput) {
        self.act(|played| match *input {
            PlayerInput::Key(key) => {
                played.press_and_release(|app, is_down| controls::move_key(app, key, is_down))
            }
            PlayerInput::Click(number) => {
                let Some(&button) = played.buttons.get(number) else { return };
                played.press_and_release(|app, is_down| controls::click(app, button, is_down))
            }
            PlayerInput::Wait => (0..FRAMES_OF_A_WAIT)
                .for_each(|_| played.run_frame(Duration::from_secs(1) / FRAMES_OF_A_WAIT)),
        });
    }

    fn press_and_release(&mut self, control: impl Fn(&mut App, bool)) {
        for is_down in [true, false] {
            control(&mut self.app, is_down);
            self.run_frame(FRAME);
        }
    }

    fn run_frame(&mut self, duration: Duration) {
        if !self.has_exited {
            self.app.insert_resource(TimeUpdateStrategy::ManualDuration(duration)).update();
            self.has_exited = self.app.should_exit().is_some();
        }
    }

    fn act(&mut self, action: impl FnOnce(&mut Self)) {
        if let Some(mistake) = mistakes::collect(|| action(self)).first() {
            panic!("{mistake}");
        }
        self.buttons = screen::buttons(self.app.world());
        assert!(
            self.buttons.len() <= MOST_BUTTONS,
            "over {MOST_BUTTONS} buttons are showing, and the explorer would click no more: give some `InteractionDisabled` in this test"
        );
    }
}
