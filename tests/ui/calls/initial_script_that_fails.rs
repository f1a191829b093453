use state_stack::{Next, state_machine};

#[state_machine(driven, error = String)]
enum Screen {
    #[state(initial, script)]
    Boot,
}

#[state_machine(Screen)]
impl Boot {
    fn run(&mut self) -> Result<Next<Self>, String> {
        Ok(Next::quit())
    }
}

fn main() {}
