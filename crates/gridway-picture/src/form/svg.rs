//! Writes a sheet as SVG.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::canvas::{LETTER_HEIGHT, LETTER_WIDTH};
use super::figure::Figure;
use super::sheet::Sheet;
use crate::ink::{Colour, PAPER};

pub(super) fn render(sheet: &Sheet, title: &str) -> String {
    let Sheet { width, height, .. } = *sheet;
    // Monospaced letters are three fifths as wide as the font's size.
    let font_size = LETTER_WIDTH * 5 / 3;
    let paper = Figure::Rectangle { corner: [0, 0], size: [width, height], colour: PAPER };
    let figures: String =
        [&paper].into_iter().chain(&sheet.figures).map(|figure| element(figure) + "\n").collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" role=\"img\" \
         width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"'Noto Sans Mono', Menlo, Consolas, monospace\" font-size=\"{font_size}\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>{title}</title>\n{figures}</svg>\n"
    )
}

fn element(figure: &Figure) -> String {
    match figure {
        Figure::Rectangle { corner: [x, y], size: [width, height], colour } => {
            format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{}"/>"#, hex(*colour))
        }
        Figure::Line { points, width, colour } => match points[..] {
            [[x, y]] => {
                format!(r#"<circle cx="{x}" cy="{y}" r="{:.1}" fill="{}"/>"#, width / 2.0, hex(*colour))
            }
            _ => {
                let points: Vec<_> = points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
                let points = points.join(" ");
                let colour = hex(*colour);
                format!(
                    r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="{width:.1}"/>"#
                )
            }
        },
        Figure::Text { corner: [x, top], text, colour } => {
            let text = escaped(text);
            format!(
                r#"<text x="{x}" y="{}" fill="{}">{text}</text>"#,
                top + LETTER_HEIGHT * 3 / 4,
                hex(*colour)
            )
        }
        Figure::Image { corner: [x, y], image } => format!(
            r#"<image x="{x}" y="{y}" width="{}" height="{}" xlink:href="data:image/png;base64,{}"/>"#,
            image.width,
            image.height,
            BASE64_STANDARD.encode(image.png())
        ),
    }
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Text may be the user's. It holds no control characters.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "?")
}
