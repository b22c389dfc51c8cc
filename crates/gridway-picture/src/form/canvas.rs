//! Pixels, the few things that can be painted on them, and their PNG encoding.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use crate::ink::{Colour, PAPER, blend};

/// Pixels from the left, and from the top.
pub(super) type Point = [f32; 2];

pub(super) const LETTER_WIDTH: usize = get_raster_width(FontWeight::Regular, RasterHeight::Size20);
pub(super) const LETTER_HEIGHT: usize = RasterHeight::Size20.val();

/// Whether the font has a letter.
pub(super) fn has_letter(letter: char) -> bool {
    get_raster(letter, FontWeight::Regular, RasterHeight::Size20).is_some()
}

/// An image. Whatever is painted outside it is cut off.
pub(super) struct Canvas {
    pub width: usize,
    pub height: usize,
    pixels: Vec<Colour>,
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![PAPER; width * height] }
    }

    fn dab(&mut self, x: usize, y: usize, colour: Colour, opacity: f32) {
        if x < self.width && y < self.height && opacity > 0.0 {
            let pixel = &mut self.pixels[y * self.width + x];
            *pixel = if opacity < 1.0 { blend(*pixel, colour, opacity) } else { colour };
        }
    }

    pub fn fill(&mut self, [left, top]: [usize; 2], [width, height]: [usize; 2], colour: Colour) {
        for y in top..top + height {
            (left..left + width).for_each(|x| self.dab(x, y, colour, 1.0));
        }
    }

    /// An image of some colours in rows of `cols`, stretched smoothly to a size.
    pub fn stretched(colours: &[Colour], cols: usize, [width, height]: [usize; 2]) -> Self {
        // The two lines that a pixel lies between, and the share of the second.
        let between = |pixel: usize, pixels: usize, lines: usize| {
            let at = ((pixel as f32 + 0.5) * lines as f32 / pixels as f32 - 0.5).max(0.0);
            (at as usize, (at as usize + 1).min(lines - 1), at - (at as usize) as f32)
        };
        let pixel = |index: usize| {
            let (upper, lower, down) = between(index / width, height, colours.len() / cols);
            let (left, right, across) = between(index % width, width, cols);
            let in_row = |row: usize| blend(colours[row * cols + left], colours[row * cols + right], across);
            blend(in_row(upper), in_row(lower), down)
        };
        Self { width, height, pixels: (0..width * height).map(pixel).collect() }
    }

    pub fn paste(&mut self, [left, top]: [usize; 2], image: &Self) {
        for (y, row) in (top..).zip(image.pixels.chunks_exact(image.width)) {
            (left..).zip(row).for_each(|(x, &colour)| self.dab(x, y, colour, 1.0));
        }
    }

    /// A smooth line with round ends; from a point to itself, a disc.
    pub fn line(&mut self, from: Point, to: Point, width: f32, colour: Colour) {
        let reach = width / 2.0 + 0.5;
        let span = |axis: usize| {
            (from[axis].min(to[axis]) - reach) as usize..(from[axis].max(to[axis]) + reach).ceil() as usize
        };
        let (run, rise) = (to[0] - from[0], to[1] - from[1]);
        let length_squared = (run * run + rise * rise).max(f32::EPSILON);
        for y in span(1) {
            for x in span(0) {
                let (right, down) = (x as f32 + 0.5 - from[0], y as f32 + 0.5 - from[1]);
                let along = ((right * run + down * rise) / length_squared).clamp(0.0, 1.0);
                let (right, down) = (right - along * run, down - along * rise);
                self.dab(x, y, colour, reach - (right * right + down * down).sqrt());
            }
        }
    }

    pub fn write(&mut self, [left, top]: [usize; 2], text: &str, colour: Colour) {
        for (left, letter) in (left..).step_by(LETTER_WIDTH).zip(text.chars()) {
            let letter = if has_letter(letter) { letter } else { '?' };
            let Some(glyph) = get_raster(letter, FontWeight::Regular, RasterHeight::Size20) else { continue };
            for (y, row) in (top..).zip(glyph.rows()) {
                (left..).zip(row).for_each(|(x, &cover)| self.dab(x, y, colour, f32::from(cover) / 255.0));
            }
        }
    }

    /// Red, green, blue and opacity, in row order.
    pub fn opaque_pixels(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|&[red, green, blue]| [red, green, blue, u8::MAX]).collect()
    }

    pub fn png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        // Flat colours repeat exactly, and filters would only hide that from the compressor.
        encoder.set_filter(png::Filter::NoFilter);
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(self.pixels.as_flattened()).and(writer.finish()))
            .expect("a canvas is not empty, and memory takes every write");
        bytes
    }
}
