//! What the data file holds. An unknown field is an error, since saving would drop it.

use std::collections::HashSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub type IssueId = u32;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `projects`")]
pub struct Data {
    pub projects: Vec<Project>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a project")]
pub struct Project {
    pub name: String,
    #[serde(default)]
    pub issues: Vec<Issue>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an issue")]
pub struct Issue {
    pub id: IssueId,
    pub title: String,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub labels: Vec<String>,
    #[serde(default)]
    pub closed: bool,
    /// Relative to the data file's folder, unless they are outside it.
    #[serde(default)]
    pub attachments: Vec<PathBuf>,
}

/// The parts of an issue that the user types.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub title: String,
    pub description: String,
    pub labels: Vec<String>,
}

impl Data {
    pub fn parse(json: &str) -> Result<Self, String> {
        let data: Self = serde_json::from_str(json).map_err(|error| error.to_string())?;
        let (mut names, mut ids) = (HashSet::new(), HashSet::new());
        if let Some(project) = data.projects.iter().find(|project| !names.insert(&project.name)) {
            return Err(format!("two projects are named `{}`", project.name));
        }
        if let Some(issue) = data.issues().find(|issue| !ids.insert(issue.id)) {
            return Err(format!("two issues have the id {}", issue.id));
        }
        Ok(data)
    }

    pub fn project(&self, name: &str) -> Option<&Project> {
        self.projects.iter().find(|project| project.name == name)
    }

    pub fn project_of(&self, id: IssueId) -> Option<&Project> {
        self.projects.iter().find(|project| project.issues.iter().any(|issue| issue.id == id))
    }

    pub fn issues(&self) -> impl Iterator<Item = &Issue> {
        self.projects.iter().flat_map(|project| &project.issues)
    }

    pub fn issues_in(&self, project: &str) -> &[Issue] {
        self.project(project).map_or(&[], |project| &project.issues)
    }

    pub fn issue(&self, id: IssueId) -> Option<&Issue> {
        self.issues().find(|issue| issue.id == id)
    }

    pub fn issue_mut(&mut self, id: IssueId) -> Result<&mut Issue, String> {
        let mut issues = self.projects.iter_mut().flat_map(|project| &mut project.issues);
        issues.find(|issue| issue.id == id).ok_or_else(|| no_such_issue(id))
    }

    pub fn add_project(&mut self, name: &str) -> Result<(), String> {
        if self.project(name).is_some() {
            return Err(format!("there is already a project `{name}`"));
        }
        self.projects.push(Project { name: name.to_owned(), issues: Vec::new() });
        Ok(())
    }

    pub fn add_issue(&mut self, project: &str, draft: Draft) -> Result<IssueId, String> {
        let last = self.issues().map(|issue| issue.id).max().unwrap_or(0);
        let id = last.checked_add(1).ok_or(format!("no id is left after {last}"))?;
        let found = self.projects.iter_mut().find(|it| it.name == project);
        let project = found.ok_or(format!("there is no project `{project}`"))?;
        let Draft { title, description, labels } = draft;
        project.issues.push(Issue { id, title, description, labels, ..Issue::default() });
        Ok(id)
    }
}

impl Issue {
    /// Takes only the fields that differ from `base`, so changes made elsewhere to the rest survive.
    pub fn apply(&mut self, base: &Draft, draft: Draft) {
        if draft.title != base.title {
            self.title = draft.title;
        }
        if draft.description != base.description {
            self.description = draft.description;
        }
        if draft.labels != base.labels {
            self.labels = draft.labels;
        }
    }
}

/// Reads `12` or `#12`.
pub fn parse_id(text: &str) -> Result<IssueId, String> {
    let digits = text.trim().trim_start_matches('#');
    digits.parse().map_err(|_| format!("`{text}` is not an issue number"))
}

pub(crate) fn no_such_issue(id: IssueId) -> String {
    format!("there is no issue #{id}")
}
