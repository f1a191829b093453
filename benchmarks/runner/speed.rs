//! Instructions and time for each step.

use std::path::PathBuf;
use std::process::Command;

use crate::{Result, cargo, heading, package, row, run, scratch, stdout};

const CONTENDERS: [&str; 7] =
    ["state-stack", "inline", "vec", "boxed", "game_state_machine", "statig", "bare_enum"];

/// How many times the instructions of `inline` and `statig` state-stack may take.
const LIMIT: f64 = 1.05;

struct Workload {
    title: &'static str,
    name: &'static str,
    feature: &'static str,
    is_release: bool,
}

const fn workload(title: &'static str, name: &'static str, feature: &'static str) -> Workload {
    Workload { title, name, feature, is_release: true }
}

const WITH_TARGETS: [Workload; 5] = [
    workload("idle at depth 5", "idle", ""),
    workload("item menu walk", "walk", ""),
    workload("ring of replaces", "ring", ""),
    workload("100,000 agents", "agents", ""),
    workload("walk, 1 KiB state", "walk", "large"),
];

const VARIATIONS: [Workload; 3] = [
    workload("walk, four hooks", "walk", "hooks"),
    workload("walk, handlers not inlined", "walk", "outlined"),
    Workload { is_release: false, ..workload("walk, debug build", "walk", "") },
];

struct Timing {
    contender: String,
    nanoseconds: f64,
    stack_size: usize,
}

impl Workload {
    fn build(&self) -> Result<PathBuf> {
        let (target, profile) =
            (scratch("contenders"), if self.is_release { "release" } else { "dev" });
        let arguments =
            ["build", "--bin=contenders", "--profile", profile, "--features", self.feature];
        run(cargo(package(), &target).args(arguments))?;
        Ok(target.join(if self.is_release { "release" } else { "debug" }).join("contenders"))
    }

    /// Fails if the contenders' checksums differ.
    fn time(&self) -> Result<Vec<Timing>> {
        let report = stdout(Command::new(self.build()?).arg(self.name))?;
        let timing = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
            [contender, time, size] => Ok(Timing {
                contender: contender.to_owned(),
                nanoseconds: time.parse()?,
                stack_size: size.parse()?,
            }),
            _ => Err(format!("unexpected line: {line}").into()),
        };
        report.lines().map(timing).collect()
    }

    fn instructions(&self, contender: &str) -> Result<f64> {
        let rounds = if self.name == "agents" { "40" } else { "10000" };
        let output = run(Command::new("valgrind")
            .args(["--tool=callgrind", "--callgrind-out-file=/dev/null"])
            .arg("--toggle-collect=*one_frame*")
            .arg(self.build()?)
            .args([self.name, contender, rounds]))?;
        let log = String::from_utf8(output.stderr)?;
        let total = log.lines().find_map(|line| line.split_once("Collected : "));
        let total = total.and_then(|(_, total)| total.parse::<f64>().ok()).filter(|it| *it > 0.0);
        let steps: f64 = String::from_utf8(output.stdout)?.trim().parse()?;
        Ok(total.ok_or("callgrind counted nothing")? / steps)
    }
}

pub fn tables() -> Result {
    let workloads = || WITH_TARGETS.iter().chain(&VARIATIONS);
    let timings = workloads().map(Workload::time).collect::<Result<Vec<_>>>()?;
    let columns = [&["Workload"][..], &CONTENDERS].concat();
    let print = |workload: &Workload, mut cells: Vec<String>| {
        cells.resize(CONTENDERS.len(), String::new());
        row([workload.title.to_owned()].into_iter().chain(cells));
    };

    heading(
        "Instructions for each step",
        &[&columns[..2], &["against inline"], &columns[2..]].concat(),
    );
    for (workload, timings) in workloads().zip(&timings) {
        let counts = timings.iter().map(|it| workload.instructions(&it.contender));
        let counts = counts.collect::<Result<Vec<_>>>()?;
        let mut cells: Vec<_> = counts.iter().map(|count| format!("{count:.1}")).collect();
        cells[0] += &format!(" | {:.2}x", counts[0] / counts[1]);
        print(workload, cells);
    }

    heading("Time, as a multiple of state-stack's", &columns);
    for (workload, timings) in workloads().zip(&timings) {
        let ours = timings[0].nanoseconds;
        let others = timings[1..].iter().map(|it| format!("{:.2}x", it.nanoseconds / ours));
        print(workload, [format!("{ours:.1} ns")].into_iter().chain(others).collect());
    }

    heading("Bytes in a stack", &columns[..3]);
    for (workload, timings) in workloads().zip(&timings).take(WITH_TARGETS.len()).skip(1) {
        let sizes = timings[..2].iter().map(|it| it.stack_size.to_string());
        row([workload.title.to_owned()].into_iter().chain(sizes));
    }
    Ok(())
}

pub fn check() -> Result {
    let mut slow = Vec::new();
    for workload in &WITH_TARGETS {
        let (timings, ours) = (workload.time()?, workload.instructions("state-stack")?);
        for Timing { contender, .. } in timings {
            if contender == "inline" || contender == "statig" {
                let ratio = ours / workload.instructions(&contender)?;
                println!("{}: {ratio:.3}x the instructions of {contender}", workload.title);
                slow.extend((ratio > LIMIT).then_some(workload.title));
            }
        }
    }
    if slow.is_empty() { Ok(()) } else { Err(format!("over {LIMIT}x: {slow:?}").into()) }
}
