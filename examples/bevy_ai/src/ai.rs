//! What an enemy is doing, and what it was doing before. The systems are in `main.rs`.

use state_stack::{Next, state_machine};

use crate::{Health, Hero, Position, Story};

const SIGHT: i32 = 4;
const FLEE_AT: u32 = 2;
const STAGGER_AT: u32 = 3;
const EXIT: i32 = 5;

/// What a system lends to one enemy for one call.
pub struct Cx<'a> {
    pub name: &'a str,
    pub position: &'a mut Position,
    pub health: &'a mut Health,
    pub hero: &'a mut Hero,
    pub story: &'a mut Story,
}

impl Cx<'_> {
    fn say(&mut self, deed: &str) {
        self.story.tell(&format!("{} {deed}", self.name));
    }

    fn distance(&self) -> i32 {
        (self.position.0 - self.hero.position).abs()
    }

    fn step_towards(&mut self, goal: i32) {
        self.position.0 += (goal - self.position.0).signum();
    }

    /// Returns the health that is left.
    fn wound(&mut self, damage: u32) -> u32 {
        self.health.0 = self.health.0.saturating_sub(damage);
        match self.health.0 {
            0 => self.say("falls"),
            left => self.say(&format!("takes {damage}, and has {left} left")),
        }
        self.health.0
    }
}

#[state_machine(context = Cx<'_>)]
#[derive(Debug, PartialEq)]
pub enum Ai {
    #[state(initial, push(Chase), replace(Flee))]
    Guard {
        post: i32,
    },

    #[state(push(Swing))]
    Chase,

    Swing {
        turns_left: u32,
    },

    Flee,

    /// No state has to declare an edge to an interrupt.
    #[state(interrupt)]
    Stagger {
        turns_left: u32,
    },
}

#[state_machine(Ai)]
pub trait Behavior {
    #[transition]
    fn think(&mut self, cx: &mut Cx<'_>) -> Next<Self>;

    /// `None` passes the hit down the stack, so `Chase` and `Swing` need no code for damage.
    #[transition(bubble)]
    fn hurt(&mut self, _cx: &mut Cx<'_>, _damage: u32) -> Option<Next<Self>> {
        None
    }

    #[enter]
    fn begin(&mut self, _cx: &mut Cx<'_>) {}
}

impl Behavior for Guard {
    fn think(&mut self, cx: &mut Cx<'_>) -> Next<Self> {
        if cx.distance() <= SIGHT {
            return Next::push(Chase);
        }
        cx.step_towards(self.post);
        Next::stay()
    }

    fn hurt(&mut self, cx: &mut Cx<'_>, damage: u32) -> Option<Next<Self>> {
        Some(match cx.wound(damage) {
            0 => Next::quit(),
            // This ends the chase and the swing above.
            1..=FLEE_AT => Next::replace(Flee),
            // This goes on top of them, and they carry on when it pops.
            _ if damage >= STAGGER_AT => Next::interrupt(Stagger { turns_left: 2 }),
            _ => Next::stay(),
        })
    }
}

impl Behavior for Chase {
    fn begin(&mut self, cx: &mut Cx<'_>) {
        cx.say("gives chase");
    }

    fn think(&mut self, cx: &mut Cx<'_>) -> Next<Self> {
        match cx.distance() {
            ..=1 => Next::push(Swing { turns_left: 2 }),
            2..=SIGHT => {
                cx.step_towards(cx.hero.position);
                Next::stay()
            }
            _ => Next::pop(),
        }
    }
}

impl Behavior for Swing {
    fn begin(&mut self, cx: &mut Cx<'_>) {
        cx.say("raises a club");
    }

    fn think(&mut self, cx: &mut Cx<'_>) -> Next<Self> {
        self.turns_left -= 1;
        if self.turns_left > 0 {
            return Next::stay();
        }
        if cx.distance() <= 1 {
            cx.hero.health = cx.hero.health.saturating_sub(2);
            cx.say(&format!("clubs the hero, who has {} left", cx.hero.health));
        } else {
            cx.say("misses");
        }
        Next::pop()
    }
}

impl Behavior for Flee {
    fn begin(&mut self, cx: &mut Cx<'_>) {
        cx.say("runs for the exit");
    }

    fn think(&mut self, cx: &mut Cx<'_>) -> Next<Self> {
        cx.step_towards(EXIT);
        if cx.position.0 != EXIT {
            return Next::stay();
        }
        cx.say("escapes");
        Next::quit()
    }

    fn hurt(&mut self, cx: &mut Cx<'_>, damage: u32) -> Option<Next<Self>> {
        Some(if cx.wound(damage) == 0 { Next::quit() } else { Next::stay() })
    }
}

impl Behavior for Stagger {
    fn begin(&mut self, cx: &mut Cx<'_>) {
        cx.say("staggers");
    }

    fn think(&mut self, cx: &mut Cx<'_>) -> Next<Self> {
        self.turns_left -= 1;
        if self.turns_left > 0 {
            return Next::stay();
        }
        cx.say("recovers");
        Next::pop()
    }

    /// Nothing bubbles below an interrupt, so `Guard` would not hear of this hit even on `None`.
    fn hurt(&mut self, cx: &mut Cx<'_>, _: u32) -> Option<Next<Self>> {
        cx.say("reels out of the way");
        Some(Next::stay())
    }
}
