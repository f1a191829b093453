//! The two screens that hold unsaved text. Their guards ask before it is lost, by any route.

use ratatui::crossterm::event::{KeyCode, KeyEvent};
use state_stack::{Below, Nested, Next};

use super::{Discard, Edit, GoTo, NewIssue, Project, Scene, ScreenGuard, ScreenOnReturn, is_ctrl};
use crate::Desk;
use crate::data::{self, Data, Draft, IssueId};
use crate::form::{Field, Form, Part};
use crate::wizard;

impl Edit {
    pub(super) fn of(issue: &data::Issue) -> Self {
        let form = Form::of(issue);
        Self { id: issue.id, base: form.draft(), form, focus: Part::Title }
    }

    pub fn is_edited(&self) -> bool {
        self.form.draft() != self.base
    }

    fn save(&mut self, desk: &mut Desk) -> Next<Self> {
        let draft = self.form.draft();
        let saved = desk.change(|data| {
            if draft.title.is_empty() {
                return Err("an issue needs a title".to_owned());
            }
            data.issue_mut(self.id).map(|issue| issue.apply(&self.base, draft))
        });
        saved.map_or(Next::stay(), |()| {
            desk.say(format!("Saved #{}", self.id));
            self.base = self.form.draft();
            Next::pop()
        })
    }
}

impl Scene for Edit {
    fn key(&mut self, desk: &mut Desk, key: KeyEvent, _: Below<'_, Self>) -> Next<Self> {
        match key.code {
            _ if is_ctrl(key, 's') => return self.save(desk),
            _ if is_ctrl(key, 'g') => return Next::push(GoTo { number: Field::default() }),
            KeyCode::Tab => self.focus = self.focus.next(),
            KeyCode::BackTab => self.focus = self.focus.next().next(),
            KeyCode::Enter if self.focus != Part::Description => self.focus = self.focus.next(),
            _ => self.form.key(self.focus, key),
        }
        Next::stay()
    }

    /// With unsaved text it takes the call, so that a change elsewhere does not ask to discard it.
    fn reloaded(&mut self, desk: &mut Desk, _: &Data, _: Below<'_, Self>) -> Option<Next<Self>> {
        let now = desk.data().issue(self.id).map(Self::of);
        let is_stale = now.as_ref().is_none_or(|now| now.base != self.base);
        if !self.is_edited() {
            if is_stale {
                *self = Self { focus: self.focus, ..now? };
            }
            return None;
        }
        if is_stale {
            let what = if now.is_some() { "changed" } else { "removed" };
            desk.warn(format!("#{} was {what} elsewhere while you edited it", self.id));
        }
        Some(Next::stay())
    }
}

impl ScreenGuard<Discard> for Edit {
    fn before_leaving(&self, _: &Desk) -> Option<Discard> {
        self.is_edited().then_some(Discard)
    }
}

impl ScreenOnReturn<GoTo> for Edit {
    fn on_return(&mut self, _: &mut Desk, link: Option<IssueId>) -> Next<Self> {
        link.filter(|id| *id != self.id).map_or(Next::stay(), Next::pop_to_with::<Project>)
    }
}

impl NewIssue {
    pub(super) fn blank() -> Self {
        Self { form: Form::default(), steps: Nested::new(wizard::Title) }
    }

    pub fn is_edited(&self) -> bool {
        self.form.draft() != Draft::default()
    }

    /// It saves before it pops, so that a failure leaves the answers on screen.
    fn create(&mut self, desk: &mut Desk, project: &str, draft: Draft) -> Next<Self> {
        let Some(id) = desk.change(|data| data.add_issue(project, draft)) else {
            self.steps.reset(wizard::Title);
            return Next::stay();
        };
        desk.say(format!("Created #{id}"));
        self.form = Form::default();
        Next::pop_with(Some(id))
    }
}

impl Scene for NewIssue {
    fn key(&mut self, desk: &mut Desk, key: KeyEvent, mut below: Below<'_, Self>) -> Next<Self> {
        if is_ctrl(key, 'g') {
            return Next::push(GoTo { number: Field::default() });
        }
        self.steps.key(&mut self.form, key);
        match self.steps.take_output() {
            Some(draft) => self.create(desk, &below.within::<Project>().name, draft),
            None => Next::stay(),
        }
    }

    fn back(&mut self, _: &mut Desk) -> Next<Self> {
        if self.steps.depth() == 1 {
            return Next::pop_with(None);
        }
        self.steps.back();
        Next::stay()
    }

    fn reloaded(&mut self, _: &mut Desk, _: &Data, _: Below<'_, Self>) -> Option<Next<Self>> {
        self.is_edited().then(Next::stay)
    }
}

impl ScreenGuard<Discard> for NewIssue {
    fn before_leaving(&self, _: &Desk) -> Option<Discard> {
        self.is_edited().then_some(Discard)
    }
}

impl ScreenOnReturn<GoTo> for NewIssue {
    fn on_return(&mut self, _: &mut Desk, link: Option<IssueId>) -> Next<Self> {
        link.map_or(Next::stay(), Next::pop_to_with::<Project>)
    }
}
