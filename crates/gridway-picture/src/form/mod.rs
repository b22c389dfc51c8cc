//! The forms that a picture can take. PNG and SVG both render one `Sheet` of figures.

mod canvas;
mod detail;
mod figure;
mod map;
mod marks;
mod sheet;
mod svg;
mod terminal;
mod wrap;

use crate::Picture;
use canvas::Canvas;
pub use detail::Detail;
use sheet::Sheet;

impl Picture {
    /// The bytes of a PNG file.
    pub fn png(&self) -> Vec<u8> {
        let sheet = Sheet::new(self);
        let mut canvas = Canvas::new(sheet.width, sheet.height);
        sheet.figures.iter().for_each(|figure| figure.paint(&mut canvas));
        canvas.png()
    }

    /// The text of an SVG file.
    pub fn svg(&self) -> String {
        svg::render(&Sheet::new(self), &self.caption)
    }

    /// Lines of text, none wider than `width` columns (taken as at least 20). With `colour` they hold
    /// ANSI escapes for 256 colours; without, symbols stand for the colours.
    pub fn terminal(&self, width: usize, colour: bool) -> String {
        terminal::render(self, width.max(20), colour)
    }
}
