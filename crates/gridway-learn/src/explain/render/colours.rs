//! The colour of each tone, which the page and the GIF share. It is the same in light and in dark.

use crate::explain::story::Tone;

pub const INK: u32 = 0x14181f;
pub const WHITE: u32 = 0xffffff;

/// A background, and the ink that reads well on it. Tones that meet differ in lightness as well as in hue:
/// waiting and visited cells by more than 3 to 1.
pub fn of(tone: Tone) -> (u32, u32) {
    match tone {
        Tone::Plain => (0xf1f4f8, INK),
        Tone::Way => (0x7adcff, INK),
        Tone::Waiting => (0xffb020, INK),
        Tone::Visited => (0x245ec0, WHITE),
        Tone::Escapes => (0x5fd38a, INK),
        Tone::Trapped => (0xb3261e, WHITE),
        Tone::Paid => (0xff5c7c, INK),
        Tone::Set(name) => of_set(name),
    }
}

/// Steps of the golden ratio never repeat a hue, and keep any few in a row far apart.
fn of_set(name: u16) -> (u32, u32) {
    // The greens from 95 to 165 degrees are left to the cells that escape.
    let hue = (165.0 + (f64::from(name) * 0.618_034).fract() * 290.0) % 360.0;
    let (lightness, spread, ink) =
        [(0.22, 0.17, WHITE), (0.74, 0.24, INK), (0.86, 0.12, INK)][usize::from(name % 3)];
    let channel = |offset: f64| {
        let sector = (offset + hue / 30.0) % 12.0;
        let value: f64 = lightness - spread * (sector - 3.0).min(9.0 - sector).clamp(-1.0, 1.0);
        (value * 255.0).round() as u32
    };
    (channel(0.0) << 16 | channel(8.0) << 8 | channel(4.0), ink)
}
