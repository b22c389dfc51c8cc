//! The flags that commands share, and the parsers of their values.

use std::io;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridway::internal::Maybe;
use gridway::{Arrows, ArrowsBuilder, Cell, Encoding, FirstRow, Input, Length, Places};

// Where the grid comes from. A doc comment would become the help of each command that takes these.
#[derive(Args)]
pub struct GridArgs {
    /// The grid, in any supported format; none or `-` reads standard input
    file: Option<PathBuf>,

    /// Print one JSON object in place of the number
    #[arg(long)]
    pub json: bool,

    /// Raise the limit on the cells that a file may hold
    #[arg(long, value_name = "N", help_heading = "Reading", display_order = 800)]
    pub max_cells: Option<u64>,
}

impl GridArgs {
    pub fn input(&self) -> Input {
        self.file.as_deref().map_or_else(Input::stdin, input)
    }
}

// The same, for the commands that take tiles.
#[derive(Args)]
pub struct TileArgs {
    /// The grid in any supported format, or several adjacent tiles; none or `-` reads standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// Print one JSON object in place of the number
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub settings: SettingArgs,
}

impl TileArgs {
    pub fn input(&self) -> Input {
        tiles(&self.files)
    }
}

// What every builder takes.
#[derive(Args)]
pub struct SettingArgs {
    /// The side of a cell, such as 30m, for a grid that has no place
    #[arg(long, value_name = "LENGTH", value_parser = parsed::<Length>, help_heading = "Reading", display_order = 799)]
    cell_size: Option<Length>,

    /// Raise the limit on the cells that a file may hold
    #[arg(long, value_name = "N", help_heading = "Reading", display_order = 800)]
    max_cells: Option<u64>,
}

impl SettingArgs {
    pub fn apply<B>(&self, builder: B, max_cells: fn(B, u64) -> B, cell_size: fn(B, Length) -> B) -> B {
        builder.maybe(self.max_cells, max_cells).maybe(self.cell_size, cell_size)
    }
}

/// The input that some arguments name.
pub fn tiles(paths: &[PathBuf]) -> Input {
    match paths {
        [] => Input::stdin(),
        [path] => input(path),
        tiles => Input::tiles(tiles),
    }
}

/// The input that an argument names: `-` is standard input.
pub fn input(path: &Path) -> Input {
    if path.as_os_str() == "-" { Input::stdin() } else { Input::path(path) }
}

/// Whether standard input is a pipe or a file with something in it. Nothing is read, so this never waits.
#[cfg(unix)]
pub fn is_input_offered() -> bool {
    use std::os::fd::AsFd;
    use std::os::unix::fs::FileTypeExt;

    let found = io::stdin().as_fd().try_clone_to_owned().and_then(|fd| std::fs::File::from(fd).metadata());
    found.is_ok_and(|found| found.file_type().is_fifo() || (found.is_file() && found.len() > 0))
}

#[cfg(not(unix))]
pub fn is_input_offered() -> bool {
    !io::IsTerminal::is_terminal(&io::stdin())
}

// How numbers are read as arrows.
#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Reading")]
pub struct EncodingArgs {
    /// How numbers stand for directions [default: esri]
    #[arg(long, value_name = "NAME", value_parser = one_of::<Encoding>(Encoding::ALL), ignore_case = true)]
    encoding: Option<Encoding>,

    /// The values of void cells, with commas between, in place of the file's own
    #[arg(long, value_name = "VALUES", value_delimiter = ',', value_parser = number, allow_hyphen_values = true)]
    pub nodata: Vec<f64>,

    /// Which edge the first row is [default: as the grid's place says, else north]
    #[arg(long, value_name = "EDGE", value_parser = one_of::<FirstRow>(["north", "south"]), ignore_case = true)]
    first_row: Option<FirstRow>,
}

impl EncodingArgs {
    pub fn builder(&self) -> ArrowsBuilder {
        Arrows::builder()
            .maybe(self.encoding, ArrowsBuilder::encoding)
            .nodata_values(self.nodata.clone())
            .maybe(self.first_row, ArrowsBuilder::first_row)
    }
}

pub fn one_of<T>(names: impl IntoIterator<Item = impl ToString>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = gridway::Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names.into_iter().map(|name| name.to_string())).try_map(|name| name.parse())
}

/// A length or an area.
pub fn parsed<T: FromStr<Err = gridway::Error>>(text: &str) -> gridway::Result<T> {
    text.parse()
}

pub fn number(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().map_err(|_| "expected a number, such as 255, -9999 or nan")
}

pub fn threads(text: &str) -> Result<usize, &'static str> {
    text.parse()
        .ok()
        .filter(|&threads| threads > 0)
        .ok_or("expected 1 or more; leave the flag out for all cores")
}

pub fn cell(text: &str) -> Result<Cell, &'static str> {
    let pair = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']).split_once(',');
    let cell = pair
        .and_then(|(row, col)| Some(Cell { row: row.trim().parse().ok()?, col: col.trim().parse().ok()? }));
    cell.ok_or("expected ROW,COL, counted from 0 at the top left, such as 2,5")
}

pub fn point(text: &str) -> Result<(f64, f64), &'static str> {
    let pair = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']).split_once(',');
    let point = pair.and_then(|(x, y)| Some((x.trim().parse().ok()?, y.trim().parse().ok()?)));
    point.ok_or("expected X,Y in the grid's own coordinates, such as 2.5,-3")
}

/// Starts or goals, as they are typed.
#[derive(Clone)]
pub enum End {
    At(Places),
    Marked(char),
}

impl End {
    /// Adds it to a job, by the method for places or by that for a symbol.
    pub fn add_to<Job>(self, job: Job, at: fn(Job, Places) -> Job, marked: fn(Job, char) -> Job) -> Job {
        match self {
            Self::At(places) => at(job, places),
            Self::Marked(symbol) => marked(job, symbol),
        }
    }
}

pub fn end(text: &str) -> Result<End, String> {
    match text.parse() {
        _ if text.eq_ignore_ascii_case("edge") => Ok(End::At(Places::Edge)),
        // These are ground, and more likely half of a cell.
        Ok('0' | '1') | Err(_) => cell(text)
            .map(|cell| End::At(cell.into()))
            .map_err(|expected| format!("{expected}, or `edge`, or a symbol of the grid")),
        Ok(symbol) => Ok(End::Marked(symbol)),
    }
}

/// `256M`, `1.5G`, `4GiB`: powers of 1,024.
pub fn size(text: &str) -> Result<u64, &'static str> {
    let text = text.trim().trim_start_matches('+');
    // The parser would take `1e9` and `4iB`, which are more likely slips than sizes, but not `.5G`.
    let unit = text.chars().find(char::is_ascii_alphabetic).unwrap_or('b').to_ascii_lowercase();
    let zero = if text.starts_with('.') { "0" } else { "" };
    match parse_size::Config::new().with_binary().parse_size(format!("{zero}{text}")) {
        Ok(bytes) if "bkmgt".contains(unit) => Ok(bytes),
        Err(parse_size::Error::PosOverflow) => Ok(u64::MAX),
        _ => Err("expected a size such as 256M or 4G"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_the_usual_units() {
        let sizes = ["256M", "256mb", "0.25 GiB", "268435456"].map(size);
        assert_eq!(sizes, [Ok(256 << 20); 4]);
        assert_eq!([".25G", "+256M", "99999999999T"].map(size), [256 << 20, 256 << 20, u64::MAX].map(Ok));
        assert!(["", "M", "-1G", "4X", "4iB", "1e9"].into_iter().all(|text| size(text).is_err()));
    }

    #[test]
    fn cells_may_be_pasted_from_messages() {
        assert_eq!(["2,5", "(2, 5)", "[2, 5]"].map(cell), [Ok(Cell { row: 2, col: 5 }); 3]);
        assert!(["2", "2,-1", "2,5,1", "a,b"].into_iter().all(|text| cell(text).is_err()));
    }
}
