use state_stack::{Next, state_machine};

#[derive(Default)]
struct Game {
    gold: u32,
    bag: Vec<String>,
}

#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn key(&mut self, _: &mut Game, _: &str) -> Next<Self> {
        Next::stay()
    }
}

impl Scene for Ask {}

fn main() {
    let _ = ScreenStack::new(&mut Game::default(), Bag).key(&mut Game::default(), "");
}
