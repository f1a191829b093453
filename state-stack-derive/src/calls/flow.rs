//! A method as a list of events, in which to find the variables that are still needed at a point.

use crate::gather::Gather;

/// Variables, labels and points are numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    Declare(usize),
    Read(usize),
    /// Of the whole variable.
    Assign(usize),
    Label(usize),
    Jump(usize),
    /// Jumps, or goes on.
    Branch(usize),
    Stop,
    Point(usize),
}

#[derive(Default)]
pub struct Flow {
    events: Vec<Event>,
    /// For each label, the events that can be reached and lead to it.
    jumps: Vec<Vec<usize>>,
    /// Whether nothing leads to the next event.
    pub is_dead: bool,
}

impl Flow {
    pub fn new_label(&mut self) -> usize {
        self.jumps.push(Vec::new());
        self.jumps.len() - 1
    }

    pub fn add(&mut self, event: Event) {
        match event {
            Event::Label(label) => self.is_dead &= self.jumps[label].is_empty(),
            _ if self.is_dead => return,
            Event::Jump(label) | Event::Branch(label) => self.jumps[label].push(self.events.len()),
            _ => {}
        }
        self.is_dead |= matches!(event, Event::Jump(_) | Event::Stop);
        self.events.push(event);
        if self.is_dead && matches!(event, Event::Label(_)) {
            self.events.push(Event::Stop);
        }
    }

    /// Adds a branch to a new label, and returns that.
    pub fn branch(&mut self) -> usize {
        let label = self.new_label();
        self.add(Event::Branch(label));
        label
    }

    /// For each point, the variables that some path from there reads before it assigns them. If
    /// `counts_assignments`, those that it reads or assigns.
    pub fn needed(
        &self,
        variables: usize,
        points: usize,
        counts_assignments: bool,
    ) -> Vec<Vec<usize>> {
        let (mut uses, mut needed) = (vec![Vec::new(); variables], vec![Vec::new(); points]);
        for (index, event) in self.events.iter().enumerate() {
            match *event {
                Event::Read(variable) => uses[variable].push(index),
                Event::Assign(variable) if counts_assignments => uses[variable].push(index),
                _ => {}
            }
        }
        let mut last_seen_for = self.events.iter().map(|_| usize::MAX).to_vec();
        for (variable, mut pending) in uses.into_iter().enumerate() {
            while let Some(index) = pending.pop() {
                if std::mem::replace(&mut last_seen_for[index], variable) == variable {
                    continue;
                }
                match self.events[index] {
                    Event::Declare(it) if it == variable => continue,
                    Event::Assign(it) if it == variable && !counts_assignments => continue,
                    Event::Label(label) => pending.extend(&self.jumps[label]),
                    Event::Point(point) => needed[point].push(variable),
                    _ => {}
                }
                if index > 0 && !matches!(self.events[index - 1], Event::Jump(_) | Event::Stop) {
                    pending.push(index - 1);
                }
            }
        }
        needed
    }
}
