//! Reads a list that is kept as CSV, in the ways in which people save that.

use gridway_core::{Error, Machine, Result};

use crate::input::Input;
use crate::opened::Opened;
use crate::options::ReadOptions;
use crate::reading::{Reading, Want};
use crate::store::Stamp;

/// The whole of a text file, with plain line ends and plain spaces.
pub(super) fn read_text(input: &Input) -> Result<String> {
    let want = Want::Numbers { what: "", formats: "" };
    let mut reading = Reading::new(want, ReadOptions::default(), Machine::current()?);
    let text = Opened::new(input, &mut reading).and_then(|opened| opened.into_text(&reading));
    let text = Stamp::vouch(reading.stamp.as_ref(), text).map_err(|error| error.in_file(input))?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " "))
}

/// Visits each record that is not empty, with its line and its trimmed fields.
///
/// It begins at the first line that `is_first` accepts, or else at the top, and that line shows what parts the fields:
/// commas, semicolons, tabs, bars or spaces. Excel's `sep=` line is passed over.
pub(super) fn records(
    text: &str,
    is_first: impl Fn(&str) -> bool,
    mut visit: impl FnMut(usize, &[&str]) -> Result<()>,
) -> Result<()> {
    let is_content =
        |line: &str| !line.trim().is_empty() && !line.trim_start_matches('"').starts_with("sep=");
    let lines = || text.split_inclusive('\n');
    let first = lines().position(|line| is_content(line) && is_first(line));
    let mut lines_done = first.or(lines().position(is_content)).unwrap_or(0);
    let text = &text[lines().take(lines_done).map(str::len).sum()..];

    let unquoted: String = text.lines().next().unwrap_or_default().split('"').step_by(2).collect();
    let separator = [b'|', b',', b';', b'\t'].into_iter().filter(|&it| unquoted.contains(char::from(it)));
    let separator = separator.max_by_key(|&it| unquoted.matches(char::from(it)).count());
    let with_commas =
        |line: &str| line.trim_start_matches('#').split_whitespace().collect::<Vec<_>>().join(",") + "\n";
    let text = match separator {
        Some(separator) => with_tight_quotes(text, separator.into()),
        None => text.lines().map(with_commas).collect(),
    };
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .delimiter(separator.unwrap_or(b','))
        .from_reader(text.as_bytes());

    let mut record = csv::StringRecord::new();
    let mut done = 0;
    while reader.read_record(&mut record).map_err(|error| Error::input(error.to_string()))? {
        // The reader's own count of lines stops before the empty ones that it skips.
        let source = &text[done..reader.position().byte() as usize];
        let line = lines_done + 1 + source.len() - source.trim_start_matches('\n').len();
        done += source.len();
        lines_done += source.matches('\n').count();
        if source.trim().contains('\n') && source.matches('"').count() % 2 == 1 {
            return Err(Error::input(format!(
                "line {line}: a quote is never closed; close it, or remove it"
            )));
        }
        if record.iter().any(|field| !field.is_empty()) {
            visit(line, &record.iter().collect::<Vec<_>>())?;
        }
    }
    Ok(())
}

/// Takes out the spaces between a separator and a quote, after which that would not open a field.
fn with_tight_quotes(text: &str, separator: char) -> String {
    let pieces = text.split('"').enumerate().map(|(nth, piece)| match piece.trim_end_matches(' ') {
        tight if nth % 2 == 0 && tight.ends_with(separator) => tight,
        _ => piece,
    });
    pieces.collect::<Vec<_>>().join("\"")
}
