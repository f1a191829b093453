//! Writes a machine with a state for each generated body. `SEED` and `BODIES` choose other ones.

mod bodies;

use std::path::Path;
use std::{env, fs};

fn setting(name: &str, default: u64) -> u64 {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).map_or(default, |text| text.parse().unwrap())
}

fn main() {
    let (seed, count) = (setting("SEED", 1), setting("BODIES", 60));
    let names: Vec<_> = (0..count).map(|number| format!("Body{number}")).collect();
    let mut program = format!("machine!({});\n", names.join(" "));
    for (name, number) in names.iter().zip(0..) {
        let body = bodies::body(seed * 10_000 + number);
        let rest = format!(
            "(&mut self, cx: &mut World, mut a: u32, s: String) -> Outcome<Next<Self>> {body}"
        );
        program += &format!("#[state_machine(Screen)]\nimpl Play for {name} {{ fn play{rest} }}\n");
        program += &format!("impl {name} {{ async fn twin{rest} }}\n");
    }
    fs::write(Path::new(&env::var("OUT_DIR").unwrap()).join("bodies.rs"), program).unwrap();
}
