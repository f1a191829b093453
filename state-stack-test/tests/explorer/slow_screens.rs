//! A story with long cutscenes and a fight, where a pause menu opens everywhere.

use state_stack::{Next, state_machine};
use state_stack_test::{Explorer, FindingKind};

use Key::{Down, Escape, Left, Pause, Right, Select, Tick, Up};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Key {
    Up,
    Down,
    Left,
    Right,
    Select,
    Escape,
    Tick,
    Pause,
}

#[derive(Clone, Copy)]
struct Game {
    frames: u32,
    chapters: u32,
    potions: u32,
    /// The bug: with no potions, attacking does nothing either.
    needs_potions: bool,
}

const SHORT: Game = Game { frames: 1, chapters: 2, potions: 3, needs_potions: false };

#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Cutscene, Fight))]
    Field,
    #[state(replace(Talk))]
    Cutscene { frame: u32, chapter: u32 },
    #[state(replace(Cutscene))]
    Talk { line: u32, chapter: u32 },
    #[state(push(Aim))]
    Fight { hits: u32, row: u32 },
    #[state(returns = bool, cancel = false)]
    Aim { is_on_target: bool },
    #[state(interrupt)]
    Paused,
}

#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self>;
}

impl Scene for Field {
    fn press(&mut self, _: &mut Game, key: Key) -> Next<Self> {
        match key {
            Up => Next::push(Cutscene { frame: 0, chapter: 1 }),
            Left => Next::push(Fight { hits: 0, row: 0 }),
            _ => Next::stay(),
        }
    }
}

impl Scene for Cutscene {
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self> {
        self.frame += u32::from(key == Tick);
        let talk = Talk { line: 0, chapter: self.chapter };
        if self.frame < game.frames { Next::stay() } else { Next::replace(talk) }
    }
}

impl Scene for Talk {
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self> {
        self.line += u32::from(key == Select);
        match self.line {
            ..5 => Next::stay(),
            _ if self.chapter == game.chapters => Next::pop(),
            _ => Next::replace(Cutscene { frame: 0, chapter: self.chapter + 1 }),
        }
    }
}

impl Scene for Fight {
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self> {
        match (key, self.row) {
            (Down, row) => self.row = (row + 1) % 4,
            (Up, row) => self.row = (row + 3) % 4,
            (Select, 1) if game.needs_potions && game.potions == 0 => {}
            (Select, 1) => return Next::push(Aim { is_on_target: false }),
            (Select, 3) => game.potions = game.potions.saturating_sub(1),
            _ => {}
        }
        Next::stay()
    }
}

impl ScreenOnReturn<Aim> for Fight {
    fn on_return(&mut self, _: &mut Game, has_hit: bool) -> Next<Self> {
        self.hits += u32::from(has_hit);
        if self.hits == 3 { Next::pop() } else { Next::stay() }
    }
}

impl Scene for Aim {
    fn press(&mut self, _: &mut Game, key: Key) -> Next<Self> {
        self.is_on_target ^= matches!(key, Left | Right);
        match key {
            Select => Next::pop_with(self.is_on_target),
            Escape => Next::back(),
            _ => Next::stay(),
        }
    }
}

impl Scene for Paused {
    fn press(&mut self, _: &mut Game, key: Key) -> Next<Self> {
        if key == Escape { Next::pop() } else { Next::stay() }
    }
}

fn start(mut game: Game) -> (ScreenStack, Game) {
    (ScreenStack::new(&mut game, Field), game)
}

fn play(stack: &mut ScreenStack, game: &mut Game, key: &Key) {
    match key {
        Pause => _ = stack.interrupt(game, Paused),
        _ => _ = stack.press(game, *key),
    }
}

fn explorer(game: Game) -> Explorer<'static, Screen, Game, Key> {
    let keys = [Up, Down, Left, Right, Select, Escape, Tick, Pause];
    Explorer::new(move || start(game), keys, play).home(ScreenId::Field)
}

#[test]
fn ten_cutscenes_in_a_row_are_no_trap() {
    explorer(Game { frames: 600, chapters: 10, ..SHORT }).run().assert_clean();
}

#[test]
fn a_cutscene_of_three_minutes_is_no_trap() {
    explorer(Game { frames: 3 * 60 * 60, ..SHORT }).run().assert_clean();
}

/// Most attempts to win the fight use up the potions, so even its start looks like a trap.
#[test]
fn a_trap_in_a_screen_that_is_hard_to_leave_is_found_on_most_seeds() {
    let game = Game { needs_potions: true, ..SHORT };
    let is_found = |seed: &u64| {
        let report = explorer(game).seed(*seed).run();
        for finding in report.findings() {
            let (mut stack, mut game) = start(game);
            finding.inputs().iter().for_each(|key| play(&mut stack, &mut game, key));
            assert_eq!((finding.kind(), game.potions), (FindingKind::Trap, 0), "{report}");
        }
        !report.findings().is_empty()
    };
    assert!((0..5).filter(is_found).count() >= 4);
}

/// Nothing says which of the hundred inputs is the tick, and the cutscene ends in a talk.
#[test]
fn a_cutscene_of_three_minutes_is_no_trap_among_a_hundred_inputs() {
    let keys = [Up, Down, Left, Right, Select, Escape, Pause];
    let game = Game { frames: 3 * 60 * 60, chapters: 1, ..SHORT };
    let explorer = Explorer::new(
        move || start(game),
        0..100,
        |stack, game, number| match number {
            99 => play(stack, game, &Tick),
            _ => keys.get(*number).into_iter().for_each(|key| play(stack, game, key)),
        },
    );
    explorer
        .home(ScreenId::Field)
        .excuse_edge(ScreenId::Talk, ScreenId::Cutscene)
        .run()
        .assert_clean();
}
