//! How long users wait for the compiler.

use std::fs;
use std::time::Instant;

use crate::generated::{self, Shape};
use crate::{Result, cargo, heading, row, run};

/// The best of three, in seconds. Each starts by writing the source again, so nothing is cached.
fn seconds(library: &str, source: &str, command: &str, is_clean: bool) -> Result<f64> {
    let mut best = f64::MAX;
    for _ in 0..3 {
        let folder = generated::write(library, source)?;
        let target = folder.join("target");
        if is_clean && target.exists() {
            fs::remove_dir_all(&target)?;
        }
        let start = Instant::now();
        run(cargo(&folder, &target).arg(command))?;
        best = best.min(start.elapsed().as_secs_f64());
    }
    Ok(best)
}

pub fn tables() -> Result {
    let columns = ["States", "statig, ring", "ring", "against statig", "chain", "hub"];
    heading("Seconds for `cargo check` of the user's crate", &columns);
    for size in [10, 100, 1000, 4096] {
        let statig = seconds("statig", &generated::statig(size)?, "check", false)?;
        let ours = |shape| {
            seconds("state-stack", &generated::state_stack(shape, size, false)?, "check", false)
        };
        let (ring, chain, hub) = (ours(Shape::Ring)?, ours(Shape::Chain)?, ours(Shape::Hub)?);
        row([format!(
            "{size} | {statig:.2} | {ring:.2} | {:.2}x | {chain:.2} | {hub:.2}",
            ring / statig
        )]);
    }

    heading("Seconds for a clean debug build with dependencies", &["statig", "state-stack"]);
    let statig = seconds("statig", &generated::statig(10)?, "build", true)?;
    let ours =
        seconds("state-stack", &generated::state_stack(Shape::Ring, 10, false)?, "build", true)?;
    row([statig, ours].map(|time| format!("{time:.1}")));
    Ok(())
}
