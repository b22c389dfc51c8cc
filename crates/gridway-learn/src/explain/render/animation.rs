//! A story as an animated GIF.

use super::canvas::{Canvas, TRANSPARENT, palette};
use super::picture::Layout;
use crate::error::Result;
use crate::explain::story::Story;
use crate::messages::Locale;
use crate::say;

/// The most steps of a GIF. Beyond that it is tens of megabytes, and has no slider to skip ahead.
const MOST_GIF_STEPS: usize = 2_500;
/// In hundredths of a second: how long the first frame, the last and that of a mistake stay.
const PAUSE: u16 = 400;

impl Story {
    /// A GIF that plays in a loop.
    pub fn gif(&self, locale: Locale) -> Result<Vec<u8>> {
        let steps = self.frames.len() - 1;
        if steps > MOST_GIF_STEPS {
            return Err(say!(GIF_TOO_LONG, steps, most = MOST_GIF_STEPS).into());
        }
        let (layout, mut canvas) = Layout::of(self, locale);
        let failed = |error| {
            gridway_core::Error::io(format!("cannot encode the GIF: {error}"), std::io::Error::other(error))
        };
        let (width, height) = (canvas.width as u16, layout.height as u16);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette()).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;

        // Time to read a sentence, unless that makes the whole much over a minute.
        let pace = (6000 / self.frames.len()).clamp(5, 180) as u16;
        let mut before = vec![TRANSPARENT; canvas.width * layout.height];
        for step in 0..=steps {
            layout.draw(&mut canvas, step);
            let delay = if step == 0 || step == steps || self.mistake == Some(step) { PAUSE } else { pace };
            encoder.write_frame(&gif::Frame { delay, ..changes(&before, &canvas) }).map_err(failed)?;
            std::mem::swap(&mut before, &mut canvas.pixels);
        }
        Ok(encoder.into_inner().map_err(failed)?)
    }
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
