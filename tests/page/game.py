"""Prints a program that writes a large report: 200 states, a film of 2,000 steps, and text that looks like markup."""

STATES = 200


def children(state):
    return [it for it in range(3 * state + 1, 3 * state + 4) if it < STATES]


def variant(state):
    edges = ["initial"] if state == 0 else ["pop_to(Room0)"] if state % 17 == 0 else []
    edges += [f"replace(Room{state * 7 % STATES})"] * (state % 9 == 8 and not children(state * 7 % STATES))
    edges += [f"push(Room{it})" for it in children(state)]
    return (f"#[state({', '.join(edges)})] " if edges else "") + f"Room{state},"


def handler(state):
    arms = "".join(f"{key} => Next::push(Room{it})," for key, it in enumerate(children(state)) if it % 50 != 49)
    return f"impl Scene for Room{state} {{ fn key(&mut self, key: u8) -> Next<Self> {{ match key {{ {arms} _ => Next::back() }} }} }}"


print(r"""
use state_stack::{Next, state_machine};

const MARKUP: &str = "</pre></template><img src=x onerror=\"document.title='injected'\"><!--";

#[state_machine]
enum Screen { VARIANTS }

#[state_machine(Screen)]
trait Scene { #[transition] fn key(&mut self, key: u8) -> Next<Self>; }

HANDLERS

fn main() {
    let start = || (ScreenStack::new(Room0), 0);
    let explorer = state_stack_test::Explorer::new(start, ["north", "east", "west", "back", MARKUP], |stack, turns, key| {
        *turns += u32::from(*key == MARKUP);
        assert!(*turns < 2_000, "{MARKUP}");
        ["north", "east", "west", "back"].iter().zip(0..).filter(|it| it.0 == key).for_each(|it| _ = stack.key(it.1));
    });
    let explorer = explorer.invariant(MARKUP, |stack, _| stack.depth() < 6).excuse(ScreenId::Room199);
    let draw = |stack: &ScreenStack, turns: &u32| format!("\x1b[1;32m{stack}\x1b[0m\n\x1b[34m{:#<79}\x1b[0m\nturn {turns}\n{MARKUP}", "");
    print!("{}", explorer.picture(draw).progress(|_, turns| *turns).run().html());
}
""".replace("VARIANTS", "\n".join(map(variant, range(STATES)))).replace("HANDLERS", "\n".join(map(handler, range(STATES)))))
