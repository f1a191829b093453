//! Projects > Project > Issue.

use std::path::PathBuf;

use picker::Folder;
use ratatui::crossterm::event::{KeyCode, KeyEvent};
use state_stack::{Below, CanPush, FromAbove, Nested, Next};

use super::{
    Attach, Edit, GoTo, Help, Issue, NewIssue, NewProject, Project, Projects, Scene, Screen,
    ScreenOnReturn,
};
use crate::Desk;
use crate::cursor::Cursor;
use crate::data::{Data, IssueId};
use crate::form::Field;
use crate::tabs;

/// The keys that these three screens share.
fn shortcut<S: CanPush<GoTo, Screen>>(key: KeyEvent) -> Next<S, Screen> {
    match key.code {
        KeyCode::Char('g') => Next::push(GoTo { number: Field::default() }),
        KeyCode::Char('?') => Next::interrupt(Help),
        KeyCode::Char('q') => Next::quit(),
        _ => Next::stay(),
    }
}

impl Scene for Projects {
    fn key(&mut self, desk: &mut Desk, key: KeyEvent, _: Below<'_, Self>) -> Next<Self> {
        let projects = &desk.data().projects;
        self.cursor.key(key, projects.len());
        match (key.code, self.cursor.pick(projects)) {
            (KeyCode::Enter, Some(project)) => Next::push(Project::named(&project.name)),
            (KeyCode::Char('n'), _) => Next::push(NewProject { name: Field::default() }),
            _ => shortcut(key),
        }
    }
}

impl Projects {
    fn follow(desk: &Desk, id: IssueId) -> Next<Self> {
        match desk.data().project_of(id) {
            Some(project) => Next::push_path((Project::named(&project.name), Issue::numbered(id))),
            None => Next::stay(),
        }
    }
}

impl ScreenOnReturn<GoTo> for Projects {
    fn on_return(&mut self, desk: &mut Desk, link: Option<IssueId>) -> Next<Self> {
        link.map_or(Next::stay(), |id| Self::follow(desk, id))
    }
}

impl ScreenOnReturn<FromAbove<Self>> for Projects {
    fn on_return(&mut self, desk: &mut Desk, link: IssueId) -> Next<Self> {
        Self::follow(desk, link)
    }
}

impl ScreenOnReturn<NewProject> for Projects {
    fn on_return(&mut self, _: &mut Desk, created: Option<String>) -> Next<Self> {
        created.map_or(Next::stay(), |name| Next::push(Project::named(&name)))
    }
}

impl Project {
    pub(super) fn named(name: &str) -> Self {
        Self { name: name.to_owned(), tabs: tabs::fresh() }
    }

    fn turn_tabs(&mut self, by: usize) {
        self.tabs.select((self.tabs.selected() + by) % tabs::NAMES.len());
    }

    fn follow(&self, desk: &Desk, id: IssueId) -> Next<Self> {
        if desk.data().project_of(id).is_some_and(|project| project.name == self.name) {
            Next::push(Issue::numbered(id))
        } else {
            Next::pop_to_with::<Projects>(id)
        }
    }
}

impl Scene for Project {
    fn key(&mut self, desk: &mut Desk, key: KeyEvent, _: Below<'_, Self>) -> Next<Self> {
        let issues = desk.data().issues_in(&self.name);
        match (key.code, self.tabs.chosen(issues).flatten()) {
            (KeyCode::Enter, Some(id)) => return Next::push(Issue::numbered(id)),
            (KeyCode::Char('n'), _) => return Next::push(NewIssue::blank()),
            (KeyCode::Tab | KeyCode::Right, _) => self.turn_tabs(1),
            (KeyCode::BackTab | KeyCode::Left, _) => self.turn_tabs(tabs::NAMES.len() - 1),
            _ => _ = self.tabs.key(issues, key),
        }
        shortcut(key)
    }

    fn back(&mut self, _: &mut Desk) -> Next<Self> {
        if self.tabs.depth() == 1 {
            return Next::back();
        }
        self.tabs.back();
        Next::stay()
    }

    fn reloaded(&mut self, desk: &mut Desk, _: &Data, _: Below<'_, Self>) -> Option<Next<Self>> {
        desk.data().project(&self.name).is_none().then(|| {
            desk.warn(format!("{} was removed elsewhere", self.name));
            Next::pop()
        })
    }

    /// After a link too, Back finds the cursor on this project.
    fn entered(&mut self, desk: &mut Desk, mut below: Below<'_, Self>) {
        if let Some(row) = desk.data().projects.iter().position(|it| it.name == self.name) {
            below.within::<Projects>().cursor = Cursor(row);
        }
    }
}

impl ScreenOnReturn<GoTo> for Project {
    fn on_return(&mut self, desk: &mut Desk, link: Option<IssueId>) -> Next<Self> {
        link.map_or(Next::stay(), |id| self.follow(desk, id))
    }
}

impl ScreenOnReturn<FromAbove<Self>> for Project {
    fn on_return(&mut self, desk: &mut Desk, link: IssueId) -> Next<Self> {
        self.follow(desk, link)
    }
}

impl ScreenOnReturn<NewIssue> for Project {
    fn on_return(&mut self, _: &mut Desk, created: Option<IssueId>) -> Next<Self> {
        created.map_or(Next::stay(), |id| Next::push(Issue::numbered(id)))
    }
}

impl Issue {
    pub(super) fn numbered(id: IssueId) -> Self {
        Self { id, scroll: Cursor::default() }
    }

    fn close_or_reopen(&self, desk: &mut Desk, closed: bool) {
        if desk.change(|data| data.issue_mut(self.id).map(|it| it.closed = closed)).is_some() {
            desk.say(format!("{} #{}", if closed { "Closed" } else { "Reopened" }, self.id));
        }
    }

    fn detach_last(&self, desk: &mut Desk) {
        let detached = desk.change(|data| Ok(data.issue_mut(self.id)?.attachments.pop()));
        if let Some(file) = detached.flatten() {
            desk.say(format!("Detached {}", file.display()));
        }
    }
}

impl Scene for Issue {
    fn key(&mut self, desk: &mut Desk, key: KeyEvent, _: Below<'_, Self>) -> Next<Self> {
        let Some(issue) = desk.data().issue(self.id) else { return shortcut(key) };
        match key.code {
            KeyCode::Char('e') => return Next::push(Edit::of(issue)),
            KeyCode::Char('a') => {
                let picker = Nested::new(Folder::read(desk.folder.clone()));
                return Next::push(Attach { picker });
            }
            KeyCode::Char('d') if key.modifiers.is_empty() => self.detach_last(desk),
            KeyCode::Char('x') if key.modifiers.is_empty() => {
                self.close_or_reopen(desk, !issue.closed)
            }
            // Only drawing knows how many lines the text wraps to, and it stops the scroll there.
            _ => self.scroll.key(key, u16::MAX.into()),
        }
        shortcut(key)
    }

    fn reloaded(
        &mut self,
        desk: &mut Desk,
        old: &Data,
        mut below: Below<'_, Self>,
    ) -> Option<Next<Self>> {
        // If the whole project has gone, the call is for it.
        desk.data().project(&below.within::<Project>().name)?;
        match desk.data().issue(self.id) {
            None => {
                desk.warn(format!("#{} was removed elsewhere", self.id));
                Some(Next::pop())
            }
            now if now != old.issue(self.id) => {
                desk.say(format!("#{} was changed elsewhere", self.id));
                Some(Next::stay())
            }
            Some(_) => None,
        }
    }

    fn entered(&mut self, desk: &mut Desk, _: Below<'_, Self>) {
        desk.visit(self.id);
    }
}

impl ScreenOnReturn<GoTo> for Issue {
    fn on_return(&mut self, _: &mut Desk, link: Option<IssueId>) -> Next<Self> {
        match link {
            Some(id) if id != self.id => Next::pop_to_with::<Project>(id),
            _ => Next::stay(),
        }
    }
}

impl ScreenOnReturn<Attach> for Issue {
    fn on_return(&mut self, desk: &mut Desk, picked: Option<PathBuf>) -> Next<Self> {
        let Some(picked) = picked else { return Next::stay() };
        let file = picked.strip_prefix(&desk.folder).unwrap_or(&picked);
        let attached = desk.change(|data| {
            let attachments = &mut data.issue_mut(self.id)?.attachments;
            attachments.retain(|other| other != file);
            attachments.push(file.to_owned());
            Ok(())
        });
        if attached.is_some() {
            desk.say(format!("Attached {}", file.display()));
        }
        Next::stay()
    }
}
