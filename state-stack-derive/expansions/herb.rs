use state_stack::{Next, state_machine};

struct Game { herbs: u32 }

#[state_machine(context = Game)]
enum Screen {
    #[state(initial, call(Confirm))] // the stack may start here, and this state may call `Confirm`
    Bag,                             // each variant becomes a struct, and a `ScreenId`
    #[state(returns = bool)]         // it closes with an answer
    Confirm,
}

#[state_machine(Screen)]
trait Scene {
    #[transition] // runs on the top state, whose `Next` says where to go
    fn key(&mut self, game: &mut Game, key: char) -> Next<Self>;
}

#[state_machine(Screen)] // only an impl with `call!` needs this
impl Scene for Bag {
    fn key(&mut self, game: &mut Game, key: char) -> Next<Self> {
        if key == 'd' && call!(Confirm) {
            game.herbs -= 1; // runs once the dialog has said yes
        }
        Next::stay()
    }
}

impl Scene for Confirm {
    fn key(&mut self, _: &mut Game, key: char) -> Next<Self> {
        Next::pop_with(key == 'y') // leaves the stack, with this answer
    }
}

fn main() {
    let mut game = Game { herbs: 3 };
    let mut stack = ScreenStack::new(&mut game, Bag);
    stack.key(&mut game, 'd'); // returns at the `call!`, so your loop goes on
    assert_eq!(stack.to_string(), "Bag > Confirm");
    stack.key(&mut game, 'y');
    assert_eq!(game.herbs, 2);
}
