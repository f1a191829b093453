//! A deep stack of limited states, under an interrupt. A round is one more level.

use state_stack::{Machine, Next, Stepper, state_machine};

use crate::{Checksum, Entry, Outcome, measure};

#[state_machine(driven, heap)]
enum Music {
    #[state(initial, push(Album), at_most = 100_000)]
    Artist,
    #[state(push(Artist), at_most = 100_000)]
    Album,
    #[state(interrupt)]
    Alert,
}

pub const ENTRIES: &[Entry] = &[
    ("pushing", |depth| one_frame(depth, pushing)),
    ("stepping", |depth| one_frame(depth, stepping)),
    ("loading", |depth| one_frame(depth, loading)),
];

#[inline(never)]
fn one_frame(depth: usize, build: fn(usize) -> MusicStack) -> Outcome {
    measure(1, 0, ((), Checksum::default()), |(), _| build(depth).depth())
}

fn pushing(depth: usize) -> MusicStack {
    let mut stack = MusicStack::new(Artist);
    stack.interrupt(Alert).ok();
    for _ in 0..depth / 2 {
        stack.drive(|_: &mut Artist| Next::push(Album));
        stack.drive(|_: &mut Album| Next::push(Artist));
    }
    stack
}

fn stepping(depth: usize) -> MusicStack {
    let mut stepper = Stepper::new(MusicStack::new(Artist));
    for top in 0..depth {
        let queued = match stepper.top().map(Music::id_of) {
            Some(MusicId::Artist) => stepper.queue(top, Next::<Artist>::push(Album)),
            _ => stepper.queue(top, Next::<Album>::push(Artist)),
        };
        queued.expect("that state is on top");
        while let Ok::<_, ()>(Some(_)) = stepper.advance(&mut ()) {}
    }
    stepper.into_stack().expect("it has come to rest")
}

fn loading(depth: usize) -> MusicStack {
    let states = (0..depth).map(|at| if at % 2 == 0 { Artist.into() } else { Album.into() });
    MusicStack::from_states(states).expect("the graph allows it")
}
