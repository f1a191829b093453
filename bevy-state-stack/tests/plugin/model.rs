//! Random requests, spawns and despawns, from frames and from inside schedules.

use std::collections::HashMap;

use bevy_state_stack::StackMachine;
use state_stack::{Machine, State};

use crate::fixture::*;

/// Xorshift, so that each seed plays the same game.
#[derive(Resource)]
struct Dice(u64);

impl Dice {
    fn roll(&mut self, sides: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 8) as usize % sides
    }
}

/// Each stack as its enter and exit schedules describe it.
#[derive(Resource, Default)]
struct Shadow {
    stacks: HashMap<Entity, Vec<AiId>>,
    entered: usize,
}

fn shadow<S: State<Ai> + 'static>(app: &mut App) {
    let id = Ai::id_for::<S>();
    let enter = move |state: Top<S, Ai>, mut shadow: ResMut<Shadow>, mut commands: Commands| {
        shadow.entered += 1;
        let ids = shadow.stacks.entry(state.entity()).or_default();
        // Not always on top, since `Stagger` floats.
        ids.insert(state.stack().iter().rposition(|it| Ai::id_of(it) == id).unwrap(), id);
        assert_eq!(*ids, ids_of::<Ai>(state.stack()));
        commands.spawn(ScopedTo(id));
    };
    let exit = move |state: Top<S, Ai>, mut shadow: ResMut<Shadow>| {
        let ids = shadow.stacks.get_mut(&state.entity()).unwrap();
        assert_eq!(*ids, ids_of::<Ai>(state.stack()));
        ids.remove(ids.iter().rposition(|&it| it == id).unwrap());
    };
    app.add_systems(OnStackEnter(id), (enter, meddle).chain())
        .add_systems(OnStackExit(id), (meddle, exit).chain())
        .add_systems(OnStackPause(id), meddle)
        .add_systems(OnStackResume(id), meddle);
}

fn ids_of<M: StackMachine>(stack: &M::Stack) -> Vec<M::Id> {
    stack.iter().map(M::id_of).collect()
}

fn meddle(mut dice: ResMut<Dice>, mut guards: StackQuery<Ai>, mut commands: Commands) {
    let entities = Vec::from_iter(guards.iter_mut().map(|(ai, ())| ai.entity()));
    if entities.len() < 3 && dice.roll(4) == 0 {
        commands.spawn(StartStack::new(Patrol));
    }
    let Some(&entity) = entities.get(dice.roll(4)) else { return };
    let (mut ai, ()) = guards.get_mut(entity).unwrap();
    let Some(mut patrol) = ai.as_stacked::<Patrol>() else {
        return commands.entity(entity).try_despawn();
    };
    match dice.roll(24) {
        0 | 1 => patrol.next(Next::push(Chase { stamina: 0 })),
        2 => patrol.next(Next::uncover()),
        3 => patrol.next(Next::replace(Flee)),
        4 => _ = commands.entity(entity).interrupt_stack(Stagger),
        5 => commands.entity(entity).despawn(),
        6 => _ = commands.entity(entity).remove::<StateStack<Ai>>().insert(StartStack::new(Patrol)),
        7 => _ = commands.entity(entity).reset_stack(Patrol),
        _ => {}
    }
}

#[test]
fn every_enter_has_one_exit_and_its_own_scope() {
    for seed in 1..=8 {
        let mut app = quiet_app();
        app.insert_resource(Dice(seed * 0x9E37_79B9)).init_resource::<Shadow>();
        app.add_systems(Update, (meddle, meddle, meddle, meddle).chain());
        for add in [shadow::<Patrol>, shadow::<Chase>, shadow::<Flee>, shadow::<Stagger>] {
            add(&mut app);
        }
        for _ in 0..200 {
            app.update();
            app.once(
                |stacks: Query<&StateStack<Ai>>,
                 scoped: Query<&ScopedTo<AiId>>,
                 shadow: Res<Shadow>| {
                    let states: usize = stacks.iter().map(|stack| stack.depth()).sum();
                    assert_eq!(shadow.stacks.values().map(Vec::len).sum::<usize>(), states);
                    assert_eq!(scoped.count(), states);
                },
            );
        }
        assert!(app.world().resource::<Shadow>().entered > 100);
    }
}
