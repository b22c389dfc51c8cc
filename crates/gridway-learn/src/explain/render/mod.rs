//! The three forms of a story.

mod animation;
mod canvas;
mod page;
mod text;

use super::story::Frame;

impl Frame {
    /// The running counts on one line.
    fn counts_line(&self) -> String {
        self.counts.iter().map(|(title, count)| format!("{title}: {count}")).collect::<Vec<_>>().join("    ")
    }

    /// A line for each list.
    fn list_lines(&self) -> impl Iterator<Item = String> {
        self.lists.iter().map(|(title, items)| format!("{title}: {}", items.join("  ")))
    }
}
