//! The screens that fill the window.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::{self, Paragraph, Wrap};
use state_stack::state_machine;

use super::{ACCENT, Draw, boxed, frame_in, input, list};
use crate::Desk;
use crate::cursor::Cursor;
use crate::data;
use crate::form::{Form, Part};
use crate::screens::{Edit, Issue, NewIssue, Project, Projects};
use crate::tabs::{self, Filter, Labels, List, Tab, TabStack};

impl Draw for Projects {
    fn draw(&mut self, desk: &Desk, frame: &mut Frame, area: &Rect) {
        let projects = &desk.data().projects;
        let row = |project: &data::Project| {
            let open = Filter::Open.apply(&project.issues).len();
            Line::from(vec![format!("{:<24}", project.name).into(), format!(" {open} open").dim()])
        };
        let (rows, cursor) = (projects.iter().map(row).collect(), self.cursor.row(projects.len()));
        let area = frame_in(frame, *area, boxed(""));
        list(frame, area, rows, cursor, "No projects yet. Press n to make one.");
    }

    fn breadcrumb(&self, trail: &mut Vec<String>) {
        trail.push("Projects".to_owned());
    }

    fn hints(&self) -> &'static str {
        "Enter open  n new project  g go to  ? help  q quit"
    }
}

impl Draw for Project {
    fn draw(&mut self, desk: &Desk, frame: &mut Frame, area: &Rect) {
        let [bar, pane] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(*area);
        let names = widgets::Tabs::new(tabs::NAMES).select(self.tabs.selected());
        frame
            .render_widget(names.highlight_style(Style::new().bold().underlined().fg(ACCENT)), bar);
        self.tabs.draw(desk.data().issues_in(&self.name), frame, pane);
    }

    fn breadcrumb(&self, trail: &mut Vec<String>) {
        trail.push(self.name.clone());
    }

    fn hints(&self) -> &'static str {
        "Enter open  Tab next tab  n new issue  g go to  Esc back  ? help"
    }
}

#[state_machine(Tab)]
trait DrawTab {
    fn draw(&self, issues: &[data::Issue], frame: &mut Frame, area: Rect);
}

impl DrawTab for Labels {
    fn draw(&self, issues: &[data::Issue], frame: &mut Frame, area: Rect) {
        let labels = tabs::labels(issues);
        let rows = labels.iter().map(|label| Line::from(label.as_str())).collect();
        let area = frame_in(frame, area, boxed("Labels"));
        list(frame, area, rows, self.cursor.row(labels.len()), "No issue has a label.");
    }
}

impl DrawTab for List {
    fn draw(&self, issues: &[data::Issue], frame: &mut Frame, area: Rect) {
        let title = match &self.filter {
            Filter::Open => "Open issues".to_owned(),
            Filter::Closed => "Closed issues".to_owned(),
            Filter::Label(label) => format!("Labels > {label}"),
        };
        let rows: Vec<_> = self.filter.apply(issues).into_iter().map(summary).collect();
        let (area, cursor) = (frame_in(frame, area, boxed(&title)), self.cursor.row(rows.len()));
        list(frame, area, rows, cursor, "No issues here. Press n to write one.");
    }
}

pub fn summary(issue: &data::Issue) -> Line<'_> {
    let title = issue.title.as_str();
    Line::from(vec![
        format!("#{:<3} ", issue.id).fg(ACCENT),
        if issue.closed { title.crossed_out() } else { title.into() },
        format!("  {}", issue.labels.join(", ")).magenta(),
    ])
}

impl Draw for Issue {
    fn draw(&mut self, desk: &Desk, frame: &mut Frame, area: &Rect) {
        let area = frame_in(frame, *area, boxed(""));
        let text = desk.data().issue(self.id).map_or("This issue was removed.".into(), details);
        let text = Paragraph::new(text).wrap(Wrap { trim: false });
        let hidden = text.line_count(area.width).saturating_sub(area.height.into());
        self.scroll = Cursor(self.scroll.0.min(hidden));
        let scroll = u16::try_from(self.scroll.0).unwrap_or(u16::MAX).min(u16::MAX - area.height);
        frame.render_widget(text.scroll((scroll, 0)), area);
    }

    fn breadcrumb(&self, trail: &mut Vec<String>) {
        trail.push(format!("#{}", self.id));
    }

    fn hints(&self) -> &'static str {
        "e edit  a attach  x close or reopen  g go to  Esc back  ? help"
    }
}

fn details(issue: &data::Issue) -> Text<'_> {
    let status = if issue.closed { "closed".red() } else { "open".green() };
    let mut text = Text::from(vec![
        Line::from(issue.title.as_str()).bold(),
        Line::from(vec![status, format!("  {}", issue.labels.join(", ")).magenta()]),
        Line::default(),
    ]);
    text.extend(Text::from(issue.description.replace('\t', "    ")));
    if !issue.attachments.is_empty() {
        text.extend([Line::default(), Line::from("Attachments").bold()]);
        text.extend(issue.attachments.iter().map(|file| format!("  {}", file.display())));
    }
    text
}

impl Draw for Edit {
    fn draw(&mut self, _: &Desk, frame: &mut Frame, area: &Rect) {
        form(frame, *area, &self.form, self.focus, &Part::ALL);
    }

    fn breadcrumb(&self, trail: &mut Vec<String>) {
        trail.push(if self.is_edited() { "Edit (unsaved)" } else { "Edit" }.to_owned());
    }

    fn hints(&self) -> &'static str {
        "Ctrl-S save  Tab next field  Esc back  F1 help"
    }
}

impl Draw for NewIssue {
    fn draw(&mut self, _: &Desk, frame: &mut Frame, area: &Rect) {
        if let Some(part) = self.steps.part() {
            form(frame, *area, &self.form, part, &Part::ALL[..=part as usize]);
        }
    }

    fn breadcrumb(&self, trail: &mut Vec<String>) {
        trail.push(format!("New issue, step {} of {}", self.steps.depth(), Part::ALL.len()));
    }

    fn hints(&self) -> &'static str {
        match self.steps.part() {
            Some(Part::Title) | None => "Type a title.  Enter next step  Esc cancel",
            Some(Part::Description) => "Tab next step  Esc previous step",
            Some(Part::Labels) => "Enter create  Esc previous step",
        }
    }
}

fn form(frame: &mut Frame, area: Rect, form: &Form, focus: Part, shown: &[Part]) {
    let rows = [Constraint::Length(3), Constraint::Fill(1), Constraint::Length(3)];
    let titles = ["Title", "Description", "Labels, with commas between"];
    let areas: [Rect; 3] = Layout::vertical(rows).areas(area);
    for ((&part, title), area) in shown.iter().zip(titles).zip(areas) {
        if part == focus {
            let area = frame_in(frame, area, boxed(title).border_style(ACCENT));
            input(frame, area, form.field(part));
        } else {
            let text = Paragraph::new(form.field(part).text()).wrap(Wrap { trim: false });
            frame.render_widget(text.block(boxed(title)), area);
        }
    }
}
