//! A story as plain text, which reads the same in a terminal and in a file.

use crate::explain::story::{Frame, Story};
use crate::messages::{self, wrap_for_terminal};

impl Story {
    /// Every step, one below the other.
    pub fn text(&self) -> String {
        let locale = self.locale;
        let mut key = vec![format!("[ ] {}", messages::TONE_FOCUS.get(locale))];
        key.extend(self.key().into_iter().map(|(tone, name)| format!("{} {name}", tone.sign())));
        let mut text = format!("{}\n{}: {}\n", self.title, messages::KEY.get(locale), key.join(", "));
        text.extend(self.note.map(|note| format!("{}\n", note.get(locale))));

        let highest = self.frames.iter().flat_map(|frame| &frame.looks).filter_map(|look| look.number).max();
        let digits = highest.map_or(0, |number| number.to_string().len());
        for (step, frame) in self.frames.iter().enumerate() {
            text += &format!("\n{}\n{}\n", self.position(step), wrap_for_terminal(&frame.sentence));
            text.extend(
                (0..self.shape.rows).map(|row| format!("{}\n", self.row(frame, row, digits).trim_end())),
            );
            text.extend(frame.list_lines().map(|line| wrap_for_terminal(&line) + "\n"));
            text += &(frame.counts_line() + "\n");
        }
        text
    }

    fn row(&self, frame: &Frame, row: usize, digits: usize) -> String {
        let cell = |col: usize| {
            let index = self.shape.index((row, col).into());
            let symbol = self.symbols[index];
            let look = frame.looks[index];
            let number = look.number.map_or_else(String::new, |number| number.to_string());
            let [open, close] = if frame.focus == Some((row, col).into()) { ['[', ']'] } else { [' '; 2] };
            format!("{open}{symbol}{number:>digits$}{}{close}", look.tone.sign())
        };
        "  ".to_owned() + &(0..self.shape.cols).map(cell).collect::<String>()
    }
}
