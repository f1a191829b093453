//! The kinds of walk, and the styles that they play in. Each suits some kind of bug.

use std::ops::Range;

use crate::numbers::InputNo;
use crate::search::map::Goal;
use crate::search::rover::below;
use crate::search::walk::walker::{End, Walk, scale};
use crate::tuning::{AFTER_A_DRILL, LONGEST_STOP, LONGEST_STRIDE, MAX_LOOP, SHORTEST_DRILL};

impl Walk<'_, '_> {
    /// Plays `inputs` in turn, until one of them moves the stack. That one is left to be tried first
    /// next time, since it may not need the others.
    pub fn probe(&mut self, inputs: &mut Range<InputNo>) -> End {
        let (first, place) = (inputs.start, self.here.place);
        self.linger(inputs.len(), |_| inputs.next().unwrap_or_default());
        if self.here.place != place && inputs.start > first + 1 {
            inputs.start -= 1;
        }
        self.end
    }

    /// Plays in every style until the walk ends, and keeps coming back to the goal.
    pub fn roam(&mut self) -> End {
        self.take_care_mostly();
        let length = self.left();
        let pace = [4, 8, 32, length.max(4)][self.rover.below(4)];
        // The map's way home may be the very way into a trap.
        if self.rover.one_in(if self.goal == Goal::Home { 2 } else { 4 }) {
            self.play(length.min(pace), Self::any_input);
        }
        while self.is_going() {
            self.roam_once(pace);
        }
        self.end
    }

    /// Plays in one style, for at most about `pace` inputs.
    pub(super) fn roam_once(&mut self, pace: usize) {
        if !self.rover.one_in(4) {
            self.travel(self.goal);
        }
        let length = 1 + self.rover.below(pace);
        self.stretch(length);
    }

    /// Stays in one screen, and plays at random whatever does not leave it.
    pub fn mash(&mut self) -> End {
        self.take_care_mostly();
        let length = self.left();
        let pace = if self.rover.one_in(2) { 64 } else { length.max(64) };
        while self.is_going() {
            let length = 1 + self.rover.below(pace);
            self.linger(length, Self::calm_input);
            if self.rover.one_in(2) {
                self.words(1)
            } else {
                self.play(1, Self::any_input)
            }
            self.travel(self.goal);
        }
        self.end
    }

    /// Does a little in one state after another, since what is done in one may break the next.
    pub fn tour(&mut self) -> End {
        self.take_care_mostly();
        // A state that opens everywhere, such as a pause menu, may keep undoing what a tour builds.
        let mut place = self.here.place;
        let hops = &self.rover.map.places[place].hops;
        let hop = hops.get(below(&mut self.rover.rng, hops.len() + 1));
        self.shun(hop.and_then(|hop| self.rover.map.opens(place, hop.input)));
        let is_plain = self.rover.one_in(2);
        while self.is_going() && self.rover.session.route.len() - self.here.since < LONGEST_STOP {
            for _ in 0..1 + self.rover.below(3) {
                let length = 1 + self.rover.below(6);
                if is_plain { self.words(length) } else { self.stretch(length) }
            }
            // Coming back does a second thing to whatever is under the cursor.
            if !self.rover.one_in(3) {
                let state = self.rover.below(self.rover.map.by_state.len());
                let among =
                    if self.rover.one_in(4) { self.rover.map.by_state[state].len() } else { 1 };
                place = self.rover.map.by_state[state][below(&mut self.rover.rng, among)];
            }
            if !self.shuns(place) {
                self.travel(Goal::Place(place));
            }
        }
        self.end
    }

    /// Plays `script`, and then as a player would who wants to get on: by the weights, in strides.
    pub fn play_on(&mut self, script: &[InputNo]) -> End {
        self.take_care_mostly();
        script.iter().for_each(|input| self.play(1, |_| *input));
        let longest = 1 + self.rover.below(LONGEST_STRIDE);
        let is_plain = self.rover.session.rules.has_weights && !self.rover.one_in(4);
        while self.is_going() {
            let (input, times) = (self.any_input(), 1 + self.rover.below(longest));
            self.linger(times, |_| input);
            // With no weights to say so, the map tells which inputs stay, and how to come back.
            if !is_plain {
                self.travel(self.goal);
                (0..self.rover.below(8)).for_each(|_| self.run(longest));
                let length = self.rover.below(4);
                self.words(length);
            }
        }
        self.end
    }

    /// Repeats one thing, and then roams a little. Over its turns it takes each input, and each trip
    /// out of this place and back. Chance would seldom do either for long.
    pub fn drill(&mut self, turn: usize) -> End {
        let (place, choices) = (self.here.place, self.rover.session.rules.choices as usize);
        let drills = choices + self.rover.map.places[place].hops.len();
        let (round, drill) = (turn / drills, turn % drills);
        // The second round is long enough to overflow a byte.
        let length = SHORTEST_DRILL * if round == 1 { 4 } else { scale(round + 1) };
        if round > 1 && self.rover.one_in(2) {
            self.run(4);
        }
        if drill < choices {
            let (top, until) = (self.rover.map.places[place].top, self.played() + length);
            while self.rover.map.places[self.here.place].top == top
                && self.played() < until
                && self.is_going()
            {
                self.linger(until - self.played(), |_| drill as InputNo);
            }
        } else if self.here.place == place {
            // The first trip may move a cursor that the later ones find in place.
            let mut start = 0;
            for _ in 0..2 {
                start = self.rover.session.route.len();
                if self.here.place == place && self.take_hop(drill - choices) {
                    self.wander(round.min(2));
                    self.travel(self.goal);
                }
            }
            if self.here.place == place {
                self.repeat_since(start, length);
            }
        }
        self.within(AFTER_A_DRILL);
        while self.is_going() {
            self.words(1);
        }
        self.end
    }

    fn stretch(&mut self, length: usize) {
        match self.rover.below(16) {
            0..=5 => self.words(length),
            6 | 7 => self.linger(length, Self::calm_input),
            8..=10 => self.runs(length),
            11 | 12 => self.play(length, Self::any_input),
            13 => self.few_inputs(length),
            14 => self.motif(2 * length),
            _ => self.echo(2 * length),
        }
    }

    /// Plays what has moved the stack elsewhere.
    fn words(&mut self, length: usize) {
        let until = self.played() + length;
        while self.played() < until && self.is_going() {
            match self.rover.map.words.len() {
                0 => self.play(1, Self::any_input),
                words => {
                    self.script
                        .clone_from(&self.rover.map.words[below(&mut self.rover.rng, words)]);
                    self.follow_script();
                }
            }
        }
    }

    /// Plays up to `words` words.
    fn wander(&mut self, words: usize) {
        for _ in 0..self.rover.below(words + 1) {
            self.words(1);
        }
    }

    /// Presses an input several times, as a player moves a cursor, and then does something else.
    fn runs(&mut self, length: usize) {
        let until = self.played() + length;
        while self.played() < until && self.is_going() {
            let longest = 2 << self.rover.below(4);
            self.run(longest);
            if self.rover.one_in(2) { self.words(1) } else { self.play(1, Self::any_input) }
        }
    }

    pub(super) fn run(&mut self, longest: usize) {
        let (input, times) = (self.calm_input(), 1 + self.rover.below(longest));
        self.linger(times, |_| input);
    }

    /// Leaves out most inputs, since some undo what others build up.
    fn few_inputs(&mut self, length: usize) {
        let few = [self.calm_input(), self.any_input(), self.any_input()];
        let count = 1 + self.rover.below(3);
        self.play(length, |walk| few[walk.rover.below(count)]);
    }

    /// Repeats a few inputs.
    fn motif(&mut self, length: usize) {
        self.script.clear();
        for _ in 0..2 + self.rover.below(3) {
            let input = self.any_input();
            self.script.push(input);
        }
        self.cycle_script(length);
    }

    /// Makes a trip out of this place and back, and then repeats it.
    fn echo(&mut self, length: usize) {
        let (place, start) = (self.here.place, self.rover.session.route.len());
        self.words(1);
        self.wander(3);
        self.travel(Goal::Place(place));
        self.repeat_since(start, length);
    }

    /// Plays the route's inputs from `start` on, again and again.
    fn repeat_since(&mut self, start: usize, length: usize) {
        let inputs = &self.rover.session.route[start..];
        if (1..=MAX_LOOP).contains(&inputs.len()) {
            inputs.clone_into(&mut self.script);
            self.cycle_script(length.next_multiple_of(self.script.len()));
        }
    }

    fn cycle_script(&mut self, length: usize) {
        let mut next = 0;
        self.play(length, |walk| {
            next = if next == walk.script.len() { 1 } else { next + 1 };
            walk.script[next - 1]
        });
    }
}
