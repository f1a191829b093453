//! How machine code grows with the number of states.

use std::path::PathBuf;
use std::process::Command;

use crate::generated::{self, Shape};
use crate::{Result, cargo, heading, row, run, stdout};

fn build(source: &str) -> Result<PathBuf> {
    let folder = generated::write("state-stack", source)?;
    run(cargo(&folder, &folder.join("target")).args(["build", "--release"]))?;
    Ok(folder.join("target/release/user"))
}

fn code_bytes(source: &str) -> Result<usize> {
    let sections = stdout(Command::new("size").arg("-A").arg(build(source)?))?;
    let mut words = sections.split_whitespace().skip_while(|word| *word != ".text");
    Ok(words.nth(1).ok_or("the binary has no .text section")?.parse()?)
}

/// A title, whether every state has hooks, and the attribute on its transition method.
const MACHINES: [(&str, bool, &str); 4] = [
    ("no hooks", false, ""),
    ("four hooks in every state", true, ""),
    ("no hooks, handlers not inlined", false, "#[inline(never)]"),
    ("four hooks, handlers not inlined", true, "#[inline(never)]"),
];

/// For each machine, the bytes that a chain of each size adds to an empty program.
fn added_bytes(sizes: &[usize]) -> Result<Vec<(&'static str, Vec<usize>)>> {
    let empty = code_bytes("fn main() {}")?;
    let machine = |&(title, has_hooks, attribute): &(&'static str, bool, &str)| {
        let added = |&size: &usize| -> Result<usize> {
            let source = generated::state_stack(Shape::Chain, size, has_hooks)?;
            Ok(code_bytes(&source.replace("\nfn key", &format!("\n{attribute} fn key")))? - empty)
        };
        Ok((title, sizes.iter().map(added).collect::<Result<_>>()?))
    };
    MACHINES.iter().map(machine).collect()
}

pub fn table() -> Result {
    heading("Bytes of machine code", &["Machine", "10 states", "100", "200", "400", "800"]);
    for (title, bytes) in added_bytes(&[10, 100, 200, 400, 800])? {
        row([title.to_owned()].into_iter().chain(bytes.iter().map(usize::to_string)));
    }
    Ok(())
}

/// Both sizes are under 128 states, past which the bytes for each state go up by a step.
pub fn check_growth() -> Result {
    for (title, bytes) in added_bytes(&[60, 120])? {
        let growth = bytes[1] as f64 / bytes[0] as f64;
        println!("{title}: twice the states take {growth:.2}x the code");
        if growth > 2.3 {
            return Err("machine code grows faster than the number of states".into());
        }
    }
    Ok(())
}

pub fn check_unused_graph() -> Result {
    let unused = generated::state_stack(Shape::Chain, 10, false)?;
    let used = unused.replace("fn main() {", "fn main() { print!(\"{}\", Screen::GRAPH.dot());");
    let holds_names = |source: &str| -> Result<bool> {
        Ok(std::fs::read(build(source)?)?.windows(5).any(|bytes| bytes == b"Room7"))
    };
    if holds_names(&unused)? || !holds_names(&used)? {
        return Err("the graph must be in a binary only if it is used".into());
    }
    println!("the graph is in a binary only if it is used");
    Ok(())
}
