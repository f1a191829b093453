//! Transitions that are applied whole must look the same as those that go step by step.

use crate::fixture::*;

#[test]
fn a_schedule_changes_neither_the_stacks_nor_what_is_reported() {
    let run = |with_schedules: fn(&mut App)| {
        let mut app = quiet_app();
        with_schedules(&mut app);
        let guard = app.guard();
        app.world_mut().resource_mut::<Messages<StackMoved<Ai>>>().clear();
        let mut seen = Vec::new();
        let mut look = |app: &mut App| {
            let mut moves = app.world_mut().resource_mut::<Messages<StackMoved<Ai>>>();
            let moves = Vec::from_iter(moves.drain().map(|it| format!("{:?}", it.transition())));
            seen.push((app.ai(guard), moves));
        };
        macro_rules! ask {
            ($($state:ty: $next:expr;)*) => {$(
                app.ask::<$state>(guard, $next);
                look(&mut app);
            )*};
        }
        ask! {
            Patrol: Next::back();
            Patrol: Next::push(Chase { stamina: 1 });
            Chase: Next::interrupt(Stagger);
            Stagger: Next::interrupt(Stagger);
            Stagger: Next::back();
            Chase: Next::pop();
            Patrol: Next::replace(Flee);
            Flee: Next::pop();
        }
        seen
    };
    const ALL: [AiId; 4] = [AiId::Patrol, AiId::Chase, AiId::Flee, AiId::Stagger];
    let stepped = run(|app| {
        for id in ALL {
            app.add_systems(OnStackExit(id), || {}).add_systems(OnStackPause(id), || {});
        }
    });
    assert_eq!(run(|_| {}), stepped);
    assert_eq!(
        run(|app| ALL.iter().for_each(|id| _ = app.add_systems(OnStackEnter(*id), || {}))),
        stepped
    );
}
