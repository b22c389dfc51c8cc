//! A story as plain text, which reads the same in a terminal and in a file.

use std::collections::HashSet;

use crate::explain::story::{List, Look, Panel, Ring, Story};
use crate::messages::{self, Locale, columns, wrap_for_terminal};

/// Two drawings stand side by side if they fit in so many columns.
const TERMINAL_COLUMNS: usize = 80;

/// The room that every cell of a story has for its badge and its label.
#[derive(Clone, Copy)]
struct Room {
    badge: usize,
    label: usize,
}

impl Story {
    /// Every step, one below the other.
    pub fn text(&self, locale: Locale) -> String {
        let looks = || self.frames.iter().flat_map(|frame| &frame.panels).flat_map(|panel| &panel.looks);
        let labels: HashSet<_> = looks().filter_map(|look| look.label).collect();
        let room = Room {
            badge: usize::from(looks().any(|look| look.badge.is_some())),
            label: labels.into_iter().map(|label| label.text().len()).max().unwrap_or(0),
        };
        let mut text = format!("{}\n{}:\n", self.title.get(locale), messages::KEY.get(locale));
        for &(sample, name) in &self.key {
            let sample = cell(sample, Room { badge: 0, label: 0 });
            let sample =
                if sample.starts_with(' ') { sample.replace(' ', "") } else { sample.replace("  ", " ") };
            text += &format!("{sample:>5} {}\n", name.get(locale));
        }
        for (step, frame) in self.frames.iter().enumerate() {
            let alarm = if self.mistake == Some(step) { " !!!" } else { "" };
            let sentence = wrap_for_terminal(frame.sentence.get(locale));
            text += &format!("\n{}{alarm}\n{sentence}\n", self.position(step).get(locale));
            let panels: Vec<_> = frame.panels.iter().map(|panel| lines(panel, room, locale)).collect();
            text.extend(side_by_side(&panels).iter().map(|line| format!("{}\n", line.trim_end())));
            text.extend(frame.lists.iter().map(|list| wrap_for_terminal(&list_line(list, locale)) + "\n"));
            text += &(frame.counts_line(locale) + "\n");
        }
        text
    }
}

fn lines(panel: &Panel, room: Room, locale: Locale) -> Vec<String> {
    let width = room.badge + room.label + 4;
    // Each number stands over its column's symbol.
    let numbers = (0..panel.shape.cols).map(|col| format!("{:width$}", format!("{col:>0$}", room.badge + 2)));
    let rows = panel.looks.chunks(panel.shape.cols).enumerate();
    let rows = rows.map(|(row, looks)| {
        format!("{row:>2} {}", looks.iter().map(|&look| cell(look, room)).collect::<String>())
    });
    let caption = panel.caption.iter().map(|caption| caption.get(locale).to_owned());
    caption.chain([format!("   {}", numbers.collect::<String>())]).chain(rows).collect()
}

fn cell(look: Look, room: Room) -> String {
    let [open, close] = match look.ring {
        Some(Ring::Focus) => ['[', ']'],
        Some(Ring::Other) => ['<', '>'],
        None => [' '; 2],
    };
    let badge = look.badge.map(String::from).unwrap_or_default();
    let label = look.label.map(|label| label.text()).unwrap_or_default();
    format!("{open}{badge:0$}{2}{label:>1$}{3}{close}", room.badge, room.label, look.symbol, look.tone.sign())
}

fn side_by_side(panels: &[Vec<String>]) -> Vec<String> {
    let width = panels.iter().flatten().map(|line| columns(line)).max().unwrap_or(0) + 2;
    match panels {
        [left, right] if 2 * width <= TERMINAL_COLUMNS => {
            let beside = |(left, right): (&String, &String)| {
                format!("{left}{}{right}", " ".repeat(width - columns(left)))
            };
            left.iter().zip(right).map(beside).collect()
        }
        _ => panels.concat(),
    }
}

/// Such as `Deque: front | (0, 1) d0 | (1, 0) d1 | back`.
fn list_line(list: &List, locale: Locale) -> String {
    let mut parts: Vec<&str> = list.items.iter().map(|(item, _)| item.get(locale)).collect();
    match list.ends {
        _ if parts.is_empty() => parts.push(messages::EMPTY.get(locale)),
        Some([first, last]) => parts = [&[first.get(locale)], &parts[..], &[last.get(locale)]].concat(),
        None => {}
    }
    format!("{}: {}", list.title.get(locale), parts.join(" | "))
}
