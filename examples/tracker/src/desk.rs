//! The context: what outlives every screen.

use std::path::PathBuf;
use std::time::Duration;

use crate::Store;
use crate::data::{Data, IssueId};

#[derive(Debug)]
pub struct Desk {
    pub store: Store,
    /// Where the picker starts, and what attachments are relative to.
    pub folder: PathBuf,
    /// The issues that were opened last, newest first.
    pub recent: Vec<IssueId>,
    /// Not a state: it takes no keys, and stays while screens come and go.
    pub toast: Option<Toast>,
}

#[derive(Debug)]
pub struct Toast {
    pub text: String,
    pub is_warning: bool,
    left: Duration,
}

impl Desk {
    pub const RECENT: usize = 5;

    pub fn new(store: Store, folder: PathBuf) -> Self {
        Self { store, folder, recent: Vec::new(), toast: None }
    }

    pub fn data(&self) -> &Data {
        self.store.data()
    }

    /// Changes the data, or tells the user why not.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Data) -> Result<T, String>) -> Option<T> {
        self.store.change(change).map_err(|cause| self.warn(format!("Not saved: {cause}"))).ok()
    }

    pub fn visit(&mut self, id: IssueId) {
        self.recent.retain(|other| *other != id);
        self.recent.insert(0, id);
        self.recent.truncate(Self::RECENT);
    }

    pub fn say(&mut self, text: String) {
        self.toast = Some(Toast { text, is_warning: false, left: Duration::from_secs(3) });
    }

    pub fn warn(&mut self, text: String) {
        self.toast = Some(Toast { text, is_warning: true, left: Duration::from_secs(8) });
    }

    pub fn tick(&mut self, elapsed: Duration) {
        self.toast.take_if(|toast| {
            toast.left = toast.left.saturating_sub(elapsed);
            toast.left.is_zero()
        });
    }
}
