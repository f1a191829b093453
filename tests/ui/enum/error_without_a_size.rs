use state_stack::*;
use std::error::Error;

#[state_machine(error = dyn Error)]
enum Screen {
    #[state(initial, push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
}

#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn update(&mut self) -> Result<Next<Self>, Box<dyn Error>> {
        Ok(Next::back())
    }
}

impl Scene for Shop {}
impl Scene for Confirm {}

impl ScreenOnReturn<Confirm> for Shop {
    fn on_return(&mut self, _: bool) -> Result<Next<Self>, Box<dyn Error>> {
        Ok(Next::stay())
    }
}

fn main() {
    ScreenStack::new(Shop).update().unwrap();
}
