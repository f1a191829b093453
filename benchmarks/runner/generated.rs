//! Writes users' crates with machines of any size.

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use crate::{Result, package, scratch};

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// Each state is replaced by the next, and the last by the first.
    Ring,
    /// Each state pushes the next.
    Chain,
    /// The first state pushes any other.
    Hub,
}

impl Shape {
    fn targets(self, state: usize, size: usize) -> std::ops::Range<usize> {
        match self {
            Self::Ring => (state + 1) % size..(state + 1) % size + 1,
            Self::Chain => state + 1..size.min(state + 2),
            Self::Hub if state == 0 => 1..size,
            Self::Hub => 0..0,
        }
    }
}

pub fn state_stack(shape: Shape, size: usize, has_hooks: bool) -> Result<String> {
    let edge = if shape == Shape::Ring { "replace" } else { "push" };
    let hooks: &[&str] = if has_hooks { &["enter", "exit", "pause", "resume"] } else { &[] };
    let (mut variants, mut impls) = (String::new(), String::new());
    for state in 0..size {
        let targets = shape.targets(state, size);
        let mut options: Vec<_> = targets.clone().map(|to| format!("{edge}(Room{to})")).collect();
        options.extend((state == 0).then(|| "initial".to_owned()));
        writeln!(variants, "#[state({})] Room{state},", options.join(", "))?;

        let arms: String = (targets.clone())
            .map(|to| format!("{} => Next::{edge}(Room{to}),", to - targets.start))
            .collect();
        let otherwise = if shape == Shape::Ring { "stay" } else { "back" };
        writeln!(impls, "impl Scene for Room{state} {{")?;
        writeln!(impls, "fn key(&mut self, sum: &mut u64, key: u32) -> Next<Self> {{")?;
        writeln!(impls, "*sum += {state}; match key {{ {arms} _ => Next::{otherwise}() }} }}")?;
        for hook in hooks {
            let body = format!("*sum = std::hint::black_box(*sum ^ {state});");
            writeln!(impls, "fn {hook}(&mut self, sum: &mut u64) {{ {body} }}")?;
        }
        writeln!(impls, "}}")?;
    }
    let hooks: String = hooks
        .iter()
        .map(|hook| format!("#[{hook}] fn {hook}(&mut self, sum: &mut u64);"))
        .collect();
    Ok(format!(
        "use state_stack::{{Next, state_machine}};
        #[state_machine(context = u64)]
        enum Screen {{ {variants} }}
        #[state_machine(Screen)]
        trait Scene {{
            #[transition] fn key(&mut self, sum: &mut u64, key: u32) -> Next<Self>;
            {hooks}
        }}
        {impls}
        fn main() {{
            let mut sum = 0;
            let mut stack = ScreenStack::new(&mut sum, Room0);
            for key in 0..std::hint::black_box(9) {{ stack.key(&mut sum, std::hint::black_box(key)); }}
            std::hint::black_box(sum);
        }}"
    ))
}

/// The same program as the ring of [`state_stack`].
pub fn statig(size: usize) -> Result<String> {
    let mut states = String::new();
    for state in 0..size {
        let next = (state + 1) % size;
        writeln!(
            states,
            "#[state] fn room{state}(context: &mut u64, event: &u32) -> Outcome<State> {{"
        )?;
        writeln!(states, "*context += {state};")?;
        writeln!(
            states,
            "match event {{ 0 => Transition(State::room{next}()), _ => Handled }} }}"
        )?;
    }
    Ok(format!(
        "use statig::prelude::*;
        struct Rooms;
        #[state_machine(initial = \"State::room0()\")]
        impl Rooms {{ {states} }}
        fn main() {{
            let mut sum = 0;
            let mut rooms = Rooms.state_machine();
            for key in 0..std::hint::black_box(9) {{ rooms.handle_with_context(&key, &mut sum); }}
            std::hint::black_box(sum);
        }}"
    ))
}

/// A ring whose states have fields and derive serde's traits, or the same as a plain enum.
pub fn saved(size: usize, is_annotated: bool) -> String {
    let only = |attribute: String| if is_annotated { attribute } else { String::new() };
    let variant = |state: usize| {
        let initial = if state == 0 { "initial, " } else { "" };
        let options = only(format!("#[state({initial}replace(Room{}))]", (state + 1) % size));
        format!("{options} Room{state} {{ visits: u32, name: String }},\n")
    };
    let variants: String = (0..size).map(variant).collect();
    let attribute = only("#[state_stack::state_machine]".to_owned());
    format!(
        "{attribute} #[derive(serde::Serialize, serde::Deserialize)]
        pub enum Screen {{ {variants} }}
        fn main() {{}}"
    )
}

/// A script in which each line is said only sometimes, and a variable is kept throughout.
pub fn calls(count: usize) -> String {
    let lines: String = (0..count)
        .map(|line| format!("if *sum % 7 == {} {{ total += call!(Ask({line})); }}\n", line % 7))
        .collect();
    format!(
        "use state_stack::{{Next, state_machine}};
        #[state_machine(driven, context = u64)]
        enum Screen {{ #[state(initial, script, call(Ask))] Talk, #[state(returns = u64)] Ask(u64) }}
        #[state_machine(Screen)]
        impl Talk {{
            fn run(&mut self, sum: &mut u64) -> Next<Self> {{
                let mut total: u64 = 0;
                {lines}
                *sum = total;
                Next::quit()
            }}
        }}
        fn main() {{
            let sum = &mut std::hint::black_box(0);
            let mut stack = ScreenStack::new(sum, Talk);
            while stack.drive(sum, |it: &mut Ask, _| Next::pop_with(it.0)).is_some() {{}}
        }}"
    )
}

/// Writes the package `user`, which depends on `library` alone (`serde` is state-stack with serde), and returns its folder.
pub fn write(library: &str, source: &str) -> Result<PathBuf> {
    let folder = scratch("generated").join(library);
    fs::create_dir_all(folder.join("src"))?;
    let path = package().join("../state-stack");
    let dependencies = match library {
        "statig" => "statig = \"0.4.1\"".to_owned(),
        "serde" => format!(
            "state-stack = {{ path = {path:?}, features = [\"serde\"] }}\n\
             serde = {{ version = \"1\", features = [\"derive\"] }}"
        ),
        _ => format!("state-stack = {{ path = {path:?} }}"),
    };
    let manifest = format!(
        "[package]\nname = \"user\"\nedition = \"2024\"\n[workspace]\n[profile.release]\nstrip = true\n\
         [dependencies]\n{dependencies}\n"
    );
    fs::write(folder.join("Cargo.toml"), manifest)?;
    fs::copy(package().join("Cargo.lock"), folder.join("Cargo.lock"))?;
    fs::write(folder.join("src/main.rs"), source)?;
    Ok(folder)
}
