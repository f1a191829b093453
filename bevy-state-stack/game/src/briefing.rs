//! The cutscene before a heist: a script that reads and changes the world between its captions.

use bevy::prelude::*;
use bevy_state_stack::prelude::*;

use crate::screens::{Briefing, Caption, Difficulty, Play, Screen};

#[derive(Resource, Default)]
struct Heists(u32);

pub fn plugin(app: &mut App) {
    app.init_resource::<Heists>().add_systems(Update, let_it_be_read);
}

#[state_machine(Screen)]
impl Briefing {
    fn run(&mut self, cx: &mut StackContext) -> Next<Self> {
        let heist: u32 = cx.world().resource::<Heists>().0 + 1;
        call!(Caption { text: format!("Heist {heist}"), seconds: 1.0 });
        if cx.world().resource::<Difficulty>().0 > 3 {
            call!(Caption { text: "The guards are quick tonight".into(), seconds: 1.5 });
        }
        cx.world_mut().insert_resource(Heists(heist));
        Next::replace(Play { coins: 0 })
    }
}

fn let_it_be_read(mut caption: Top<Caption>, time: Res<Time>) {
    caption.seconds -= time.delta_secs();
    if caption.seconds <= 0.0 {
        caption.next(Next::pop());
    }
}
