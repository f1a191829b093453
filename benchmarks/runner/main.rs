//! Runs the benchmarks and prints their tables. Needs `valgrind`, and `size` from binutils.
//!
//! `cargo run --manifest-path benchmarks/Cargo.toml [speed | size | compile | build | calls | check]`

mod compile;
mod generated;
mod size;
mod speed;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Output};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let outcome = match std::env::args().nth(1).as_deref() {
        None => speed::tables()
            .and_then(|()| size::table())
            .and_then(|()| compile::tables())
            .and_then(|()| calls()),
        Some("speed") => speed::tables(),
        Some("size") => size::table(),
        Some("compile") => compile::tables(),
        Some("calls") => calls(),
        Some("build") => compile::clean_build_table(),
        Some("check") => speed::check()
            .and_then(|()| speed::check_depth())
            .and_then(|()| speed::check_calls())
            .and_then(|()| size::check_growth())
            .and_then(|()| size::check_unused_graph())
            .and_then(|()| compile::check()),
        Some(_) => {
            Err("expected no argument, or one of: speed, size, compile, build, calls, check".into())
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn calls() -> Result {
    speed::check_calls().and_then(|()| compile::calls_table())
}

fn package() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn scratch(name: &str) -> PathBuf {
    package().join("target").join(name)
}

fn cargo(directory: &Path, target: &Path) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(directory).env("CARGO_TARGET_DIR", target).env("CARGO_INCREMENTAL", "0");
    cargo
}

fn run(command: &mut Command) -> Result<Output> {
    let output = command.output().map_err(|error| format!("{command:?}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{command:?}:\n{}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(output)
}

fn stdout(command: &mut Command) -> Result<String> {
    Ok(String::from_utf8(run(command)?.stdout)?)
}

fn heading(title: &str, columns: &[&str]) {
    println!("\n{title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

fn row(cells: impl IntoIterator<Item = String>) {
    println!("| {} |", cells.into_iter().collect::<Vec<_>>().join(" | "));
}
