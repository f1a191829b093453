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

/// Prints the bytes that a chain of states adds to an empty program, and fails if they grow faster
/// than the states.
pub fn table() -> Result {
    heading("Bytes of machine code", &["Machine", "10 states", "100 states", "200 states"]);
    let empty = code_bytes("fn main() {}")?;
    for (title, has_hooks, attribute) in MACHINES {
        let added = |size| -> Result<usize> {
            let source = generated::state_stack(Shape::Chain, size, has_hooks)?;
            Ok(code_bytes(&source.replace("\nfn key", &format!("\n{attribute} fn key")))? - empty)
        };
        let (small, medium, large) = (added(10)?, added(100)?, added(200)?);
        row([format!("{title} | {small} | {medium} | {large}")]);
        if large as f64 > 2.3 * medium as f64 {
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
