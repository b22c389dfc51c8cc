//! A picture in a GIF's 256 colours, with smooth text.
//!
//! A pixel's high five bits name a surface, and its low three say how much of that surface's ink covers it.

use std::collections::HashMap;

use ab_glyph::{Font, FontRef, ScaleFont};
use gridway_core::Rect;

use super::colours::{self, INK, WHITE};
use crate::explain::story::Tone;

/// Only the letters of the lessons' messages, from Noto Sans CJK. `scripts/subset-font` makes it.
const FONT: &[u8] = include_bytes!("../../../assets/captions.otf");

/// The one pixel value that no surface uses.
pub const TRANSPARENT: u8 = 255;

/// Of the pixel values of one surface, the one that is all ink.
const FULL_INK: u8 = 7;
/// How many colours are left for sets. Further sets share them.
const SET_COLOURS: u16 = 18;

/// A background, and the ink that reads well on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// That of a cell.
    Toned(Tone),
    Page,
    Line,
    Wall,
    Badge,
    Focus,
    Alarm,
}

impl Surface {
    fn all() -> impl Iterator<Item = Self> {
        let tones =
            [Tone::Plain, Tone::Way, Tone::Waiting, Tone::Visited, Tone::Escapes, Tone::Trapped, Tone::Paid];
        let others = [Self::Page, Self::Line, Self::Wall, Self::Badge, Self::Focus, Self::Alarm];
        others.into_iter().chain(tones.into_iter().chain((1..=SET_COLOURS).map(Tone::Set)).map(Self::Toned))
    }

    /// The pixel of this surface with no ink on it.
    fn bare_pixel(self) -> u8 {
        let shared = match self {
            Self::Toned(Tone::Set(name)) => Self::Toned(Tone::Set((name - 1) % SET_COLOURS + 1)),
            _ => self,
        };
        (Self::all().position(|surface| surface == shared).unwrap_or_default() as u8) << 3
    }

    fn colours(self) -> (u32, u32) {
        match self {
            Self::Toned(tone) => colours::of(tone),
            Self::Page => (WHITE, INK),
            Self::Line => (0xc9d0da, INK),
            Self::Wall => (0x2a303c, 0xaab3c2),
            Self::Badge => (0x000000, WHITE),
            Self::Focus => (0xc800c8, WHITE),
            Self::Alarm => (0xd90000, WHITE),
        }
    }
}

/// Red, green and blue for each pixel value.
pub fn palette() -> Vec<u8> {
    let full = u32::from(FULL_INK);
    let blend = |(paper, ink): (u32, u32), level: u32| {
        [16, 8, 0].map(|shift| {
            (((paper >> shift & 255) * (full - level) + (ink >> shift & 255) * level) / full) as u8
        })
    };
    let shades = |surface: Surface| (0..=full).flat_map(move |level| blend(surface.colours(), level));
    let mut palette: Vec<u8> = Surface::all().flat_map(shades).collect();
    palette.resize(3 * 256, 0);
    palette
}

/// The inked pixels of a letter: right of where it starts, below its baseline, and how dark.
type Dots = Vec<(isize, isize, u8)>;

#[derive(Debug)]
pub struct Canvas {
    pub width: usize,
    pub pixels: Vec<u8>,
    font: FontRef<'static>,
    letters: HashMap<(char, usize), Dots>,
}

impl Canvas {
    /// A canvas with no height yet: text has to be measured first.
    pub fn new(width: usize) -> Self {
        let font = FontRef::try_from_slice(FONT).expect("the built-in font is valid");
        Self { width, pixels: Vec::new(), font, letters: HashMap::new() }
    }

    pub fn clear(&mut self, height: usize) {
        self.pixels.clear();
        self.pixels.resize(self.width * height, Surface::Page.bare_pixel());
    }

    pub fn fill(&mut self, area: Rect, surface: Surface) {
        let pixel = surface.bare_pixel();
        for row in area.top..area.bottom() {
            self.pixels[row * self.width + area.left..][..area.cols].fill(pixel);
        }
    }

    /// The width of a text whose line is `size` pixels high.
    pub fn measure(&self, text: &str, size: usize) -> usize {
        let font = self.font.as_scaled(size as f32);
        text.chars().map(|letter| font.h_advance(font.glyph_id(letter)).round() as usize).sum()
    }

    /// Writes one line, `size` pixels high, in the ink of whatever surface lies beneath.
    pub fn write(&mut self, text: &str, size: usize, top: usize, mut left: usize) {
        let baseline = top + self.font.as_scaled(size as f32).ascent().round() as usize;
        for letter in text.chars() {
            let dots =
                self.letters.entry((letter, size)).or_insert_with(|| rasterize(&self.font, letter, size));
            for &(right, down, level) in &*dots {
                let index =
                    (baseline * self.width + left).wrapping_add_signed(down * self.width as isize + right);
                if let Some(pixel) = self.pixels.get_mut(index) {
                    *pixel = (*pixel).max(*pixel & !FULL_INK | level);
                }
            }
            left += self.measure(letter.encode_utf8(&mut [0; 4]), size);
        }
    }

    pub fn write_centred(&mut self, text: &str, size: usize, area: Rect) {
        let left = (area.left + area.cols / 2).saturating_sub(self.measure(text, size) / 2);
        // This font's letters sit a little below the middle of their line.
        self.write(text, size, (area.top + area.rows / 2).saturating_sub(size * 27 / 50), left);
    }
}

fn rasterize(font: &FontRef, letter: char, size: usize) -> Dots {
    let mut dots = Vec::new();
    if let Some(outline) = font.outline_glyph(font.glyph_id(letter).with_scale(size as f32)) {
        let corner = outline.px_bounds().min;
        outline.draw(|right, down, cover| {
            let level = (cover.min(1.0) * f32::from(FULL_INK)).round() as u8;
            dots.extend((level > 0).then_some((
                corner.x as isize + right as isize,
                corner.y as isize + down as isize,
                level,
            )));
        });
    }
    dots
}

#[cfg(test)]
mod tests {
    use gridway_core::arrows::ARROWS;

    use super::*;
    use crate::judge::drawing::arrow_symbol;
    use crate::messages::{LESSON_TEXTS, Locale};

    #[test]
    fn the_font_has_every_letter_that_a_frame_may_show() {
        let font = Canvas::new(1).font;
        let said = LESSON_TEXTS
            .iter()
            .flat_map(|text| Locale::ALL.map(|locale| text.get(locale)))
            .flat_map(str::chars);
        for letter in said.chain(ARROWS.map(arrow_symbol)).chain(' '..='~') {
            assert_ne!(font.glyph_id(letter).0, 0, "{letter} is missing: run scripts/subset-font");
        }
    }
}
