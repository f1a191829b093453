//! Memory for a million situations, and time against the budget.

use cpu_time::ThreadTime;
use state_stack::{Next, state_machine};
use state_stack_test::Explorer;

use crate::{adventure, limit};

/// Six dials of ten digits, in a vault that only opens when all of them show zero.
type Dials = [u8; 6];

#[state_machine(context = Dials)]
#[derive(Clone)]
enum Screen {
    #[state(initial, push(Vault))]
    Hall,
    Vault,
}

#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn turn(&mut self, dials: &mut Dials, dial: usize) -> Next<Self>;
}

impl Scene for Hall {
    fn turn(&mut self, _: &mut Dials, _: usize) -> Next<Self> {
        Next::push(Vault)
    }
}

impl Scene for Vault {
    fn turn(&mut self, dials: &mut Dials, dial: usize) -> Next<Self> {
        dials[dial] = (dials[dial] + 1) % 10;
        if *dials == [0; 6] { Next::pop() } else { Next::stay() }
    }
}

fn vault() -> Explorer<'static, Screen, Dials, usize> {
    let start = || (ScreenStack::new(&mut [0; 6], Hall), [0; 6]);
    Explorer::new(start, 0..6, |stack, dials, dial| _ = stack.turn(dials, *dial))
        .home(ScreenId::Hall)
        .fingerprint(|_, dials| *dials)
}

pub fn measure() -> bool {
    println!("\nAn exhaustive search of a million situations\n");
    // Three quarters of each budget are enough, and guided play gets the rest.
    for (name, explorer, budget) in
        [("snapshots", vault().snapshots(), 8_100_000), ("replays", vault(), 235_000_000)]
    {
        let (began, report) = (ThreadTime::now(), explorer.budget(budget).run());
        assert!(report.is_exhaustive(), "{report}");
        println!("with {name}, {:.1} s: {report}", began.elapsed().as_secs_f64());
    }
    let megabytes = peak_megabytes();
    println!("peak memory of this process: {megabytes} MB\n");

    let guided = |budget| {
        let play = |stack: &mut _, game: &mut _, key: &_| adventure::play(stack, game, *key);
        let explorer = Explorer::new(|| adventure::start(None), adventure::KEYS, play);
        explorer.home(adventure::ScreenId::Field).budget(budget).run().played()
    };
    let growths = [
        growth("guided", guided),
        growth("breadth-first", |budget| vault().budget(budget).run().played()),
    ];
    limit("a million situations in 1 GB", megabytes < 1_000)
        & limit("about ten times the time", growths.iter().all(|growth| *growth < 15.0))
}

/// Returns how much longer ten times the budget takes.
fn growth(name: &str, run: impl Fn(usize) -> usize) -> f64 {
    let seconds = |budget, runs| {
        let began = ThreadTime::now();
        (0..runs).for_each(|_| _ = run(budget));
        began.elapsed().as_secs_f64() / f64::from(runs)
    };
    let (mut small, mut large) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..5 {
        small = small.min(seconds(1_000_000, 10));
        large = large.min(seconds(10_000_000, 1));
    }
    println!("{name}: a budget of 1,000,000 takes {small:.3} s, and ten times that {large:.3} s");
    large / small
}

fn peak_megabytes() -> usize {
    let status =
        std::fs::read_to_string("/proc/self/status").expect("this measurement needs Linux");
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kilobytes = line.and_then(|line| line.trim_end_matches("kB").trim().parse::<usize>().ok());
    kilobytes.expect("Linux reports the peak") * 1024 / 1_000_000
}
