//! One frame of a story, drawn on a canvas.

use gridway_core::Rect;

use super::canvas::{Canvas, Surface};
use crate::explain::story::{Frame, List, Look, Panel, Ring, Story, TERRAIN_SYMBOLS, Tone};
use crate::messages::{self, Locale, wrap};

const MARGIN: usize = 24;
const LEAST_WIDTH: usize = 680;
/// The heights of a line of the title, of the sentence, and of everything else.
const TITLE: usize = 29;
const SENTENCE: usize = 27;
const SMALL: usize = 22;
/// The room for the numbers of the rows, and of the columns.
const AXIS: usize = 22;
/// The side of a cell in the key, and the height of a line of the key or of a list.
const SAMPLE: usize = 30;
const ROW: usize = 34;
/// A smaller cell has no room for a number or a sign.
const LEAST_LABELLED: usize = 26;

/// Where things go. It is the same in every frame, so that nothing jumps.
pub struct Layout<'a> {
    story: &'a Story,
    locale: Locale,
    /// The greatest side of a cell.
    side: usize,
    stage: Rect,
    /// The left and the line of each entry of the key.
    key: Vec<(usize, usize)>,
    sentence_top: usize,
    details_top: usize,
    pub height: usize,
}

/// A word of a list, in its tone if it is an item.
type Chip<'a> = (&'a str, Option<Tone>);

impl<'a> Layout<'a> {
    pub fn of(story: &'a Story, locale: Locale) -> (Self, Canvas) {
        let most = |measure: &dyn Fn(&Frame) -> usize| story.frames.iter().map(measure).max().unwrap_or(0);
        let (rows, cols) =
            (most(&|frame| frame.panels[0].shape.rows), most(&|frame| frame.panels[0].shape.cols));
        let side = (560 / cols).min(288 / rows).clamp(38, 72);
        let canvas = Canvas::new((AXIS + side * cols + 2 * MARGIN).max(LEAST_WIDTH));
        let captions = SMALL * (most(&|frame| frame.panels.len()) - 1);
        let stage = Rect {
            top: MARGIN + TITLE + 14,
            left: MARGIN,
            rows: captions + AXIS + side * rows,
            cols: canvas.width - 2 * MARGIN,
        };

        let widths =
            story.key.iter().map(|(_, name)| SAMPLE + 6 + canvas.measure(name.get(locale), SMALL) + 16);
        let key = flow(widths, stage.cols);
        let sentence_top = stage.bottom() + 14 + ROW * lines_of(&key) + 8;
        let sentence_lines = most(&|frame| sentence_lines(&canvas, frame, locale).len());
        let details_top = sentence_top + SENTENCE * sentence_lines + 10;
        let list_lines = most(&|frame| {
            frame.lists.iter().map(|list| lines_of(&place(&canvas, &chips(list, locale)))).sum()
        });
        let height = details_top + ROW * list_lines + SMALL + MARGIN;
        (Self { story, locale, side, stage, key, sentence_top, details_top, height }, canvas)
    }

    pub fn draw(&self, canvas: &mut Canvas, step: usize) {
        let frame = &self.story.frames[step];
        canvas.clear(self.height);
        self.draw_heading(canvas, step);
        let share = self.stage.cols / frame.panels.len();
        for (index, panel) in frame.panels.iter().enumerate() {
            self.draw_panel(canvas, panel, Rect { left: MARGIN + index * share, cols: share, ..self.stage });
        }
        for (&(look, name), &(left, line)) in self.story.key.iter().zip(&self.key) {
            let top = self.stage.bottom() + 14 + line * ROW;
            draw_cell(canvas, Rect { top, left: MARGIN + left, rows: SAMPLE, cols: SAMPLE }, look);
            canvas.write(name.get(self.locale), SMALL, top + 3, MARGIN + left + SAMPLE + 6);
        }
        for (number, line) in sentence_lines(canvas, frame, self.locale).iter().enumerate() {
            canvas.write(line, SENTENCE, self.sentence_top + number * SENTENCE, MARGIN);
        }
        let top = frame.lists.iter().fold(self.details_top, |top, list| self.draw_list(canvas, list, top));
        canvas.write(&frame.counts_line(self.locale), SMALL, top, MARGIN);
    }

    /// The title, and a bar that shows how far the story has come and where its mistake lies.
    fn draw_heading(&self, canvas: &mut Canvas, step: usize) {
        let (width, steps) = (self.stage.cols, self.story.frames.len() - 1);
        canvas.write(self.story.title.get(self.locale), TITLE, MARGIN - 8, MARGIN);
        let position = self.story.position(step);
        let left = MARGIN + width - canvas.measure(position.get(self.locale), SMALL);
        canvas.write(position.get(self.locale), SMALL, self.height - MARGIN - SMALL, left);
        let bar = Rect { top: MARGIN + TITLE, left: MARGIN, rows: 4, cols: width };
        canvas.fill(bar, Surface::Line);
        canvas.fill(Rect { cols: width * step / steps, ..bar }, Surface::Toned(Tone::Visited));
        if let Some(mistake) = self.story.mistake {
            canvas.fill(
                Rect { top: bar.top - 4, left: MARGIN + width * mistake / steps - 2, rows: 12, cols: 5 },
                Surface::Alarm,
            );
        }
    }

    fn draw_panel(&self, canvas: &mut Canvas, panel: &Panel, room: Rect) {
        let (rows, cols) = (panel.shape.rows, panel.shape.cols);
        let side = self.side.min((room.cols - AXIS) / cols);
        let left = room.left + (room.cols + AXIS - side * cols) / 2;
        let top = room.bottom() - (self.side + side) * rows / 2;
        if let Some(caption) = &panel.caption {
            let line = Rect { top: top - AXIS - SMALL, left, rows: SMALL, cols: side * cols };
            canvas.write_centred(caption.get(self.locale), SENTENCE, line);
        }
        for row in 0..rows {
            canvas.write_centred(
                &row.to_string(),
                17,
                Rect { top: top + row * side, left: left - AXIS, rows: side, cols: AXIS },
            );
        }
        for col in 0..cols {
            canvas.write_centred(
                &col.to_string(),
                17,
                Rect { top: top - AXIS, left: left + col * side, rows: AXIS, cols: side },
            );
        }
        // A ring spills over the cell's neighbours, so its cell is drawn last.
        let mut order: Vec<usize> = (0..panel.looks.len()).collect();
        order.sort_by_key(|&index| panel.looks[index].ring.map(|ring| ring == Ring::Focus));
        for index in order {
            let cell = panel.shape.cell(index);
            let area =
                Rect { top: top + cell.row * side, left: left + cell.col * side, rows: side, cols: side };
            draw_cell(canvas, area, panel.looks[index]);
        }
    }

    /// Returns where the next line goes.
    fn draw_list(&self, canvas: &mut Canvas, list: &List, top: usize) -> usize {
        let chips = chips(list, self.locale);
        let places = place(canvas, &chips);
        for (&(text, tone), &(left, line)) in chips.iter().zip(&places) {
            let area = Rect {
                top: top + line * ROW,
                left: MARGIN + left,
                rows: SAMPLE,
                cols: chip_width(canvas, (text, tone)) - 4,
            };
            canvas.fill(area, tone.map_or(Surface::Page, Surface::Toned));
            canvas.write(text, SMALL, area.top + 3, area.left + if tone.is_some() { 6 } else { 0 });
        }
        top + ROW * lines_of(&places)
    }
}

fn draw_cell(canvas: &mut Canvas, area: Rect, look: Look) {
    let side = area.rows;
    let inset = |by: isize| Rect {
        top: area.top.wrapping_add_signed(by),
        left: area.left.wrapping_add_signed(by),
        rows: side.wrapping_add_signed(-2 * by),
        cols: side.wrapping_add_signed(-2 * by),
    };
    let is_closed = TERRAIN_SYMBOLS[1..].contains(&look.symbol);
    let mut edge = 1;
    if let Some(ring) = look.ring {
        canvas.fill(inset(-2), if ring == Ring::Focus { Surface::Focus } else { Surface::Wall });
        canvas.fill(inset(if ring == Ring::Focus { 3 } else { 1 }), Surface::Page);
        edge = if ring == Ring::Focus { 4 } else { 2 };
    }
    canvas.fill(inset(edge), if is_closed { Surface::Wall } else { Surface::Toned(look.tone) });
    // A wall that has been reached keeps a thick frame.
    if is_closed && look.tone != Tone::Plain {
        edge = edge.max(side as isize / 8) + 1;
        canvas.fill(inset(edge), Surface::Toned(look.tone));
    }
    let inner = inset(edge);
    let corner = |top, left| Rect { top, left, rows: side / 3, cols: side / 3 };

    let label = look.label.filter(|_| side >= LEAST_LABELLED).map(|label| label.text());
    match (look.symbol, label) {
        (' ' | '.' | '#' | 'X', Some(label)) => canvas.write_centred(&label, (side / 2).max(19), area),
        ('.', None) => {}
        (symbol, None) => canvas.write_centred(&symbol.to_string(), side * 7 / 10, area),
        (symbol, Some(label)) => {
            canvas.write_centred(&symbol.to_string(), side * 6 / 10, Rect { rows: side * 7 / 10, ..area });
            canvas.write_centred(
                &label,
                side / 2,
                Rect { top: area.top + side / 2, rows: side / 2 - 2, ..area },
            );
        }
    }
    if side >= LEAST_LABELLED {
        canvas.write_centred(
            &look.tone.sign().to_string(),
            side / 3,
            corner(inner.top, inner.right() - side / 3),
        );
    }
    if let Some(badge) = look.badge {
        let size = (side / 3).max(13);
        let patch = Rect { top: area.top, left: area.left, rows: size, cols: size };
        canvas.fill(patch, if badge == '!' { Surface::Alarm } else { Surface::Badge });
        canvas.write_centred(&badge.to_string(), size + 3, patch);
    }
}

fn sentence_lines(canvas: &Canvas, frame: &Frame, locale: Locale) -> Vec<String> {
    wrap(frame.sentence.get(locale), |line| canvas.measure(line, SENTENCE) <= canvas.width - 2 * MARGIN)
}

fn chips(list: &List, locale: Locale) -> Vec<Chip<'_>> {
    let word = |text: messages::Text| (text.get(locale), None);
    let end = |index: usize| list.ends.filter(|_| !list.items.is_empty()).map(|ends| word(ends[index]));
    let items = list.items.iter().map(|(text, tone)| (text.get(locale), Some(*tone)));
    let empty = list.items.is_empty().then(|| word(messages::EMPTY));
    [word(list.title), ("", None)].into_iter().chain(end(0)).chain(items).chain(end(1)).chain(empty).collect()
}

fn chip_width(canvas: &Canvas, (text, tone): Chip<'_>) -> usize {
    canvas.measure(text, SMALL) + if tone.is_some() { 16 } else { 6 }
}

fn place(canvas: &Canvas, chips: &[Chip<'_>]) -> Vec<(usize, usize)> {
    flow(chips.iter().map(|&chip| chip_width(canvas, chip)), canvas.width - 2 * MARGIN)
}

/// The left and the line of things of these widths, set one after the other.
fn flow(widths: impl Iterator<Item = usize>, room: usize) -> Vec<(usize, usize)> {
    let (mut left, mut line) = (0, 0);
    let place = |width: usize| {
        if left > 0 && left + width > room {
            (left, line) = (0, line + 1);
        }
        left += width;
        (left - width, line)
    };
    widths.map(place).collect()
}

fn lines_of(places: &[(usize, usize)]) -> usize {
    places.last().map_or(0, |&(_, line)| line + 1)
}
