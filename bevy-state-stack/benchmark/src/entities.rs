//! Guards that patrol or chase. Each updates its state in every frame, and some also push or pop.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

use crate::{Contender, Hooked};

const GUARDS: u32 = 100_000;

#[derive(Clone, Copy)]
pub struct Setup {
    /// How many of the guards change state in each frame.
    pub percent: u32,
    /// Half start in a chase, in an order that no CPU predicts. Otherwise all start on patrol.
    pub is_mixed: bool,
    /// Each state has a system of its own, which passes over the guards in the other.
    pub is_split: bool,
    /// Code runs whenever a chase starts, and reads its data.
    pub has_hook: bool,
}

/// When in a cycle of a hundred frames this guard changes state.
#[derive(Component)]
struct Phase(u32);

/// The phases that change state in this frame.
#[derive(Resource, Clone, Copy)]
struct Due {
    first: u32,
    count: u32,
}

impl Due {
    fn includes(self, phase: &Phase) -> bool {
        phase.0.wrapping_sub(self.first) < self.count
    }
}

fn app(percent: u32) -> App {
    let mut app = App::new();
    app.init_resource::<Hooked>().insert_resource(Due { first: 0, count: 0 });
    app.add_systems(Last, move |mut due: ResMut<Due>| {
        *due = Due { first: (due.first + percent) % 100, count: percent };
    });
    app
}

/// Each guard's phase, and whether it starts in a chase.
fn guards(is_mixed: bool) -> impl Iterator<Item = (Phase, bool)> {
    (0..GUARDS).map(move |number| {
        let hash = number.wrapping_mul(0x9E37_79B9);
        let hash = (hash ^ (hash >> 15)).wrapping_mul(0x85EB_CA6B);
        (Phase(number * 37 % 100), is_mixed && hash >> 31 == 1)
    })
}

pub fn ours(Setup { percent, is_mixed, is_split, has_hook }: Setup) -> Contender {
    use bevy_state_stack::prelude::*;

    #[state_machine(driven)]
    enum Ai {
        #[state(initial, push(Chase))]
        Patrol {
            steps: u32,
        },
        Chase {
            steps: u32,
        },
    }

    fn patrol(mut guards: TopQuery<Patrol, &Phase>, due: Res<Due>) {
        guards.iter_mut().for_each(|(mut patrol, phase)| {
            patrol.steps += 1;
            if due.includes(phase) {
                patrol.next(Next::push(Chase { steps: 0 }));
            }
        });
    }

    fn chase(mut guards: TopQuery<Chase, &Phase>, due: Res<Due>) {
        guards.iter_mut().for_each(|(mut chase, phase)| {
            chase.steps += 2;
            if due.includes(phase) {
                chase.next(Next::pop());
            }
        });
    }

    fn act(mut guards: StackQuery<Ai, &Phase>, due: Res<Due>) {
        for (mut ai, phase) in &mut guards {
            if let Some(mut patrol) = ai.as_top::<Patrol>() {
                patrol.steps += 1;
                if due.includes(phase) {
                    patrol.next(Next::push(Chase { steps: 0 }));
                }
            } else if let Some(mut chase) = ai.as_top::<Chase>() {
                chase.steps += 2;
                if due.includes(phase) {
                    chase.next(Next::pop());
                }
            }
        }
    }

    let mut app = app(percent);
    app.add_plugins(StateStackPlugin::<Ai>::for_entities());
    app.world_mut().spawn_batch(guards(is_mixed).map(|(phase, is_chasing)| {
        let states = [Patrol { steps: 0 }.into(), Chase { steps: 0 }.into()];
        let states = states.into_iter().take(1 + usize::from(is_chasing));
        (phase, StartStack::<Ai>::from_stack(AiStack::from_states(states).unwrap()))
    }));
    app.update();
    if is_split {
        app.add_systems(Update, (patrol, chase));
    } else {
        app.add_systems(Update, act);
    }
    if has_hook {
        app.add_systems(
            OnStackEnter(AiId::Chase),
            |chase: Top<Chase>, mut hooked: ResMut<Hooked>| {
                hooked.0 += 1 + u64::from(chase.steps);
            },
        );
    }

    let digest = |world: &mut World| {
        let steps = |state: &Ai| match *state {
            Ai::Patrol(Patrol { steps }) => u64::from(steps),
            Ai::Chase(Chase { steps }) => u64::from(steps) << 8 | 1,
        };
        world.query::<&StateStack<Ai>>().iter(world).flat_map(|it| it.iter()).map(steps).sum()
    };
    Contender { app, digest }
}

pub fn moonshine(Setup { percent, is_mixed, is_split, has_hook }: Setup) -> Contender {
    use moonshine_behavior::prelude::*;

    #[derive(Component, Debug)]
    enum Ai {
        Patrol { steps: u32 },
        Chase { steps: u32 },
    }

    impl Behavior for Ai {}

    fn patrol(mut guards: Query<(BehaviorMut<Ai>, &Phase)>, due: Res<Due>) {
        guards.iter_mut().for_each(|(mut ai, phase)| {
            if let Ai::Patrol { steps } = *ai {
                *ai = Ai::Patrol { steps: steps + 1 };
                if due.includes(phase) {
                    ai.start(Ai::Chase { steps: 0 });
                }
            }
        });
    }

    fn chase(mut guards: Query<(BehaviorMut<Ai>, &Phase)>, due: Res<Due>) {
        guards.iter_mut().for_each(|(mut ai, phase)| {
            if let Ai::Chase { steps } = *ai {
                *ai = Ai::Chase { steps: steps + 2 };
                if due.includes(phase) {
                    ai.stop();
                }
            }
        });
    }

    fn act(mut guards: Query<(BehaviorMut<Ai>, &Phase)>, due: Res<Due>) {
        guards.iter_mut().for_each(|(mut ai, phase)| match ai.current_mut() {
            Ai::Patrol { steps } => {
                *steps += 1;
                if due.includes(phase) {
                    ai.start(Ai::Chase { steps: 0 });
                }
            }
            Ai::Chase { steps } => {
                *steps += 2;
                if due.includes(phase) {
                    ai.stop();
                }
            }
        });
    }

    // Its plugin only registers types, and makes `Transition` a required component.
    let mut app = app(percent);
    app.add_systems(PostUpdate, transition::<Ai>);
    app.world_mut().spawn_batch(guards(is_mixed).map(|(phase, is_chasing)| {
        let first = if is_chasing { Next(Ai::Chase { steps: 0 }) } else { Transition::default() };
        (phase, Ai::Patrol { steps: 0 }, first)
    }));
    app.update();
    if is_split {
        app.add_systems(Update, (patrol, chase));
    } else {
        app.add_systems(Update, act);
    }
    if has_hook {
        app.add_observer(|start: OnStart<Ai>, guards: Query<&Ai>, mut hooked: ResMut<Hooked>| {
            if let Ok(Ai::Chase { steps }) = guards.get(start.instance.entity()) {
                hooked.0 += 1 + u64::from(*steps);
            }
        });
    }

    let digest = |world: &mut World| {
        let steps = |state: &Ai| match *state {
            Ai::Patrol { steps } => u64::from(steps),
            Ai::Chase { steps } => u64::from(steps) << 8 | 1,
        };
        world
            .query::<BehaviorRef<Ai>>()
            .iter(world)
            .map(|it| it.iter().map(steps).sum::<u64>())
            .sum()
    };
    Contender { app, digest }
}
