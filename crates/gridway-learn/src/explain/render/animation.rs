//! A story as an animated GIF.

use gridway_core::{Error, ErrorKind, Rect, Result};

use super::canvas::{Canvas, Surface, TRANSPARENT, palette};
use crate::explain::story::{Frame, Look, Story, TERRAIN_SYMBOLS, Tone};
use crate::messages::wrap;

/// The most steps of a GIF. Beyond that it is tens of megabytes, and has no slider to skip ahead.
const MOST_GIF_STEPS: usize = 2_500;
const MARGIN: usize = 24;
/// The heights of a line of the title, of the sentence, and of everything else.
const TITLE: usize = 34;
const SENTENCE: usize = 27;
const SMALL: usize = 22;

/// Where things go. It is the same in every frame, so that nothing jumps.
struct Measures {
    cell: usize,
    grid: Rect,
    key: Vec<(Tone, &'static str)>,
    sentence_top: usize,
    details_top: usize,
    height: usize,
}

impl Story {
    /// A GIF that plays in a loop.
    pub fn gif(&self) -> Result<Vec<u8>> {
        let steps = self.frames.len() - 1;
        if steps > MOST_GIF_STEPS {
            let cause = format!("this grid takes {steps} steps, and the limit for a GIF is {MOST_GIF_STEPS}");
            return Err(Error::new(ErrorKind::Limit, format!("{cause}; use a smaller one, or write .html")));
        }
        let cell = (560 / self.shape.cols).min(288 / self.shape.rows).clamp(36, 72);
        let mut canvas = Canvas::new((cell * self.shape.cols + 2 * MARGIN).max(640));
        let measures = self.measures(&canvas, cell);
        let failed =
            |error| Error::io(format!("cannot encode the GIF: {error}"), std::io::Error::other(error));
        let width = canvas.width as u16;
        let height = measures.height as u16;
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette()).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;

        // In hundredths of a second: time to read a sentence, unless that makes the whole much over a minute.
        let pace = (6000 / self.frames.len()).clamp(5, 180) as u16;
        let mut before = vec![TRANSPARENT; canvas.width * measures.height];
        for step in 0..=steps {
            self.draw(&mut canvas, &measures, step);
            let delay = if step == 0 || step == steps { 400 } else { pace };
            encoder.write_frame(&gif::Frame { delay, ..changes(&before, &canvas) }).map_err(failed)?;
            std::mem::swap(&mut before, &mut canvas.pixels);
        }
        encoder.into_inner().map_err(failed)
    }

    fn measures(&self, canvas: &Canvas, cell: usize) -> Measures {
        let (rows, cols) = (cell * self.shape.rows, cell * self.shape.cols);
        let grid = Rect { top: MARGIN + TITLE + 20, left: (canvas.width - cols) / 2, rows, cols };
        let most = |count: &dyn Fn(&Frame) -> usize| self.frames.iter().map(count).max().unwrap_or(0);
        let sentence_top = grid.bottom() + 14 + SMALL * (1 + usize::from(self.note.is_some())) + 14;
        let details_top =
            sentence_top + SENTENCE * most(&|frame| lines(canvas, &frame.sentence, SENTENCE).len()) + 10;
        let height = details_top + SMALL * most(&|frame| details(canvas, frame).len()) + MARGIN;
        Measures { cell, grid, key: self.key(), sentence_top, details_top, height }
    }

    fn draw(&self, canvas: &mut Canvas, measures: &Measures, step: usize) {
        let frame = &self.frames[step];
        let inner = canvas.width - 2 * MARGIN;
        canvas.clear(measures.height);
        canvas.write(self.title, TITLE, MARGIN - 6, MARGIN);
        let position = self.position(step);
        canvas.write(&position, SMALL, MARGIN + 4, MARGIN + inner - canvas.measure(&position, SMALL));
        let bar = Rect { top: MARGIN + TITLE, left: MARGIN, rows: 4, cols: inner };
        canvas.fill(bar, Surface::Toned(Tone::Plain));
        canvas.fill(Rect { cols: inner * step / (self.frames.len() - 1), ..bar }, Surface::Accent);

        for (index, (&symbol, &look)) in self.symbols.iter().zip(&frame.looks).enumerate() {
            let cell = self.shape.cell(index);
            let side = measures.cell;
            let top = measures.grid.top + cell.row * side;
            let left = measures.grid.left + cell.col * side;
            draw_cell(
                canvas,
                Rect { top, left, rows: side, cols: side },
                symbol,
                look,
                frame.focus == Some(cell),
            );
        }
        self.draw_key(canvas, measures);

        for (number, line) in lines(canvas, &frame.sentence, SENTENCE).iter().enumerate() {
            canvas.write(line, SENTENCE, measures.sentence_top + number * SENTENCE, MARGIN);
        }
        for (number, line) in details(canvas, frame).iter().enumerate() {
            canvas.write(line, SMALL, measures.details_top + number * SMALL, MARGIN);
        }
    }

    fn draw_key(&self, canvas: &mut Canvas, measures: &Measures) {
        let top = measures.grid.bottom() + 14;
        canvas.fill(
            Rect { top, left: 0, rows: measures.sentence_top - top, cols: canvas.width },
            Surface::Aside,
        );
        let widths: Vec<usize> =
            measures.key.iter().map(|(_, name)| SMALL + canvas.measure(name, SMALL) + 18).collect();
        let mut left = (canvas.width + 18 - widths.iter().sum::<usize>()) / 2;
        for (&(tone, name), width) in measures.key.iter().zip(widths) {
            let swatch = Rect { top: top + 3, left, rows: SMALL - 4, cols: SMALL - 4 };
            canvas.fill(swatch, Surface::Toned(tone));
            canvas.write_centred(&tone.sign().to_string(), SMALL - 2, swatch);
            canvas.write(name, SMALL, top, left + SMALL);
            left += width;
        }
        if let Some(note) = self.note {
            let line = Rect { top: top + SMALL + 4, left: 0, rows: SMALL, cols: canvas.width };
            canvas.write_centred(note.get(self.locale), SMALL, line);
        }
    }
}

fn draw_cell(canvas: &mut Canvas, area: Rect, symbol: char, look: Look, focus: bool) {
    let side = area.rows;
    let inset =
        |by| Rect { top: area.top + by, left: area.left + by, rows: side - 2 * by, cols: side - 2 * by };
    let ring = side / 16;
    if focus {
        canvas.fill(area, Surface::Accent);
    }
    canvas.fill(inset(ring), Surface::Toned(look.tone));
    let number = look.number.map(|number| number.to_string());
    let corner = |top, left| Rect { top, left, rows: side / 3, cols: side / 3 };
    let mut sign = corner(area.top + ring, area.right() - ring - side / 3);

    if TERRAIN_SYMBOLS.contains(&symbol) {
        let is_closed = symbol != TERRAIN_SYMBOLS[0];
        if is_closed {
            canvas.fill(inset(if look.tone == Tone::Plain { ring } else { 3 * ring }), Surface::Wall);
            sign = corner(sign.top + ring, sign.left - 2 * ring);
        }
        let text = number.unwrap_or_else(|| if is_closed { symbol.into() } else { String::new() });
        canvas.write_centred(&text, side * 11 / 20, area);
    } else {
        canvas.write_centred(&symbol.to_string(), side * 7 / 10, area);
        let label = corner(area.bottom() - ring - side / 3, area.left + 2 * ring);
        canvas.write_centred(&number.unwrap_or_default(), side / 3 + 1, label);
    }
    canvas.write_centred(&look.tone.sign().to_string(), side / 3, sign);
}

fn lines(canvas: &Canvas, text: &str, size: usize) -> Vec<String> {
    wrap(text, |line| canvas.measure(line, size) <= canvas.width - 2 * MARGIN)
}

fn details(canvas: &Canvas, frame: &Frame) -> Vec<String> {
    [frame.counts_line()]
        .into_iter()
        .chain(frame.list_lines().flat_map(|line| lines(canvas, &line, SMALL)))
        .collect()
}

/// The rows that differ from the picture before, transparent where they do not: that packs far smaller.
fn changes(before: &[u8], canvas: &Canvas) -> gif::Frame<'static> {
    let rows = || before.chunks(canvas.width).zip(canvas.pixels.chunks(canvas.width));
    let top = rows().position(|(old, new)| old != new).unwrap_or(0);
    let bottom = rows().rposition(|(old, new)| old != new).unwrap_or(0) + 1;
    let pixels = before.iter().zip(&canvas.pixels).take(bottom * canvas.width).skip(top * canvas.width);
    gif::Frame {
        top: top as u16,
        width: canvas.width as u16,
        height: (bottom - top) as u16,
        transparent: Some(TRANSPARENT),
        dispose: gif::DisposalMethod::Keep,
        buffer: pixels.map(|(&old, &new)| if old == new { TRANSPARENT } else { new }).collect(),
        ..gif::Frame::default()
    }
}
