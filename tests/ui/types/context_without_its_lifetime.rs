// Fix: write the lifetime on the enum: `context = Frame<'_>`. The methods may leave it out.

use state_stack::*;

struct Frame<'a>(&'a mut String);

#[state_machine(context = Frame)]
enum Screen {
    #[state(initial)]
    Town,
}

#[state_machine(Screen)]
trait Scene {
    #[enter]
    fn enter(&mut self, frame: &mut Frame) {
        frame.0.push('!');
    }
}

impl Scene for Town {}

fn main() {
    ScreenStack::new(&mut Frame(&mut String::new()), Town);
}
