//! Instructions and time for each step.

use std::path::PathBuf;
use std::process::Command;

use crate::{Result, cargo, heading, package, row, run, scratch, stdout};

const CONTENDERS: [&str; 7] =
    ["state-stack", "inline", "vec", "boxed", "game_state_machine", "statig", "bare_enum"];

#[derive(Clone, Copy)]
struct Workload {
    title: &'static str,
    name: &'static str,
    feature: &'static str,
    profile: &'static str,
}

const fn workload(title: &'static str, name: &'static str, feature: &'static str) -> Workload {
    Workload { title, name, feature, profile: "release" }
}

/// These run in every profile.
const PLAIN: [Workload; 6] = [
    workload("idle at depth 5", "idle", ""),
    workload("item menu walk", "walk", ""),
    workload("ring of replaces", "ring", ""),
    workload("100,000 agents", "agents", ""),
    workload("four levels", "levels", ""),
    workload("four counters", "tally", ""),
];

const VARIATIONS: [Workload; 2] =
    [workload("walk, 1 KiB state", "walk", "large"), workload("walk, four hooks", "walk", "hooks")];

const WITHOUT_LIMITS: [Workload; 2] = [
    workload("walk, handlers not inlined", "walk", "outlined"),
    workload("a path, then a far result", "shortcuts", ""),
];

/// How many times the instructions of `rival` state-stack may take in one profile.
struct Limit {
    title: &'static str,
    profile: &'static str,
    rival: &'static str,
    ratio: f64,
}

const RELEASE: Limit = Limit { title: "release", profile: "release", rival: "inline", ratio: 1.05 };

const OTHER_PROFILES: [Limit; 3] = [
    Limit { title: "release with assertions", profile: "assertions", ..RELEASE },
    Limit { title: "opt-level 1", profile: "lightly", rival: "inline", ratio: 1.25 },
    Limit { title: "unoptimised", profile: "dev", rival: "boxed", ratio: 1.25 },
];

struct Timing {
    contender: String,
    nanoseconds: f64,
    stack_size: usize,
}

impl Workload {
    fn build(&self) -> Result<PathBuf> {
        let target = scratch("contenders");
        let arguments =
            ["build", "--bin=contenders", "--profile", self.profile, "--features", self.feature];
        run(cargo(package(), &target).args(arguments))?;
        Ok(target.join(self.profile.replace("dev", "debug")).join("contenders"))
    }

    /// The instructions of state-stack and of the limit's rival, if that runs this workload.
    fn against(&self, limit: &Limit) -> Result<Option<[f64; 2]>> {
        if ["levels", "tally"].contains(&self.name) && limit.rival != "inline" {
            return Ok(None);
        }
        let workload = Self { profile: limit.profile, ..*self };
        Ok(Some([workload.instructions("state-stack")?, workload.instructions(limit.rival)?]))
    }

    /// Fails if the contenders' checksums differ.
    fn time(&self, turns: usize) -> Result<Vec<Timing>> {
        let report = stdout(Command::new(self.build()?).args([self.name, &turns.to_string()]))?;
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
        self.instructions_in(contender, if self.name == "agents" { "10" } else { "1000" })
    }

    fn instructions_in(&self, contender: &str, rounds: &str) -> Result<f64> {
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
    let workloads = || PLAIN.iter().chain(&VARIATIONS).chain(&WITHOUT_LIMITS);
    let timings = workloads().map(|it| it.time(15)).collect::<Result<Vec<_>>>()?;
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

    let titles = OTHER_PROFILES.map(|it| format!("{}, against {}", it.title, it.rival));
    let titles: Vec<&str> =
        ["Workload"].into_iter().chain(titles.iter().map(String::as_str)).collect();
    heading("Instructions in other profiles", &titles);
    for workload in &PLAIN {
        let cell = |limit| {
            let counts = workload.against(limit)?;
            Ok(counts
                .map(|[ours, theirs]| format!("{ours:.1}, {:.2}x", ours / theirs))
                .unwrap_or_default())
        };
        let cells = OTHER_PROFILES.iter().map(cell).collect::<Result<Vec<_>>>()?;
        row([workload.title.to_owned()].into_iter().chain(cells));
    }

    heading("Time, as a multiple of state-stack's", &columns);
    for (workload, timings) in workloads().zip(&timings) {
        let ours = timings[0].nanoseconds;
        let others = timings[1..].iter().map(|it| format!("{:.2}x", it.nanoseconds / ours));
        print(workload, [format!("{ours:.1} ns")].into_iter().chain(others).collect());
    }

    heading("Bytes in a stack", &columns[..3]);
    for (workload, timings) in workloads().zip(&timings).take(PLAIN.len() + 1).skip(1) {
        let sizes = timings[..2].iter().map(|it| it.stack_size.to_string());
        row([workload.title.to_owned()].into_iter().chain(sizes));
    }
    Ok(())
}

/// A level of a deep stack costs the same at any depth.
pub fn check_depth() -> Result {
    let deep = workload("a deep stack", "deep", "");
    for way in ["pushing", "stepping", "loading"] {
        let ratio = deep.instructions_in(way, "10000")? / deep.instructions_in(way, "1000")?;
        println!("{way} ten times as deep: {ratio:.3}x the instructions for each state");
        if ratio > 1.1 {
            return Err("that is not linear".into());
        }
    }
    Ok(())
}

/// A `call!` and its return, against a push and its `on_return`.
pub fn check_calls() -> Result {
    let asking = workload("a question and its answer", "asking", "");
    asking.time(1)?;
    let [call, push] = [asking.instructions("call")?, asking.instructions("on_return")?];
    println!(
        "a call and its return: {:.1} instructions, {:.3}x those of a push",
        2.0 * call,
        call / push
    );
    if call / push > 1.25 { Err("that is over 1.25x".into()) } else { Ok(()) }
}

pub fn check() -> Result {
    let statig = Limit { rival: "statig", ..RELEASE };
    let in_release = PLAIN.iter().chain(&VARIATIONS).map(|workload| (workload, &RELEASE));
    let ring = PLAIN.iter().filter(|it| it.name == "ring").map(|workload| (workload, &statig));
    let others = OTHER_PROFILES.iter().flat_map(|limit| PLAIN.iter().map(move |it| (it, limit)));

    let mut slow = Vec::new();
    for (workload, limit) in ring.chain(in_release).chain(others) {
        if limit.profile == "release" {
            workload.time(1)?;
        }
        let Some([ours, theirs]) = workload.against(limit)? else { continue };
        let (ratio, allowed) = (ours / theirs, limit.ratio);
        let line = format!(
            "{}, {}: {ratio:.3}x the instructions of {}",
            workload.title, limit.title, limit.rival
        );
        println!("{line}");
        slow.extend((ratio > allowed).then(|| format!("{line}, over {allowed}x")));
    }
    if slow.is_empty() { Ok(()) } else { Err(slow.join("\n").into()) }
}
