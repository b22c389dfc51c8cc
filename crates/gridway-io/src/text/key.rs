//! Gives the symbols of one text their codes, and remembers where its rare ones are.

use gridway_core::numbers::{ByteMap, INVALID};
use gridway_core::walls::{FIRST_PRICED, Terrain, way_to_price};
use gridway_core::{Error, Message, Note, Result, memory};

use super::frame::Frame;
use super::lines::{Line, quote};
use crate::alphabet::{Alphabet, END_MARKS};
use crate::marks::Marks;
use crate::options::WallOptions;
use crate::reading::{Reading, Want};
use crate::wall_codes::WallCodes;

/// A symbol of more cells than this is ground and no mark, unless the user has asked for its cells.
const MOST_MARKS: usize = 4096;

/// A symbol of a wall grid that is not in the key's map.
struct Met {
    symbol: char,
    code: u8,
    /// Which of the cells that were read hold it.
    indices: Vec<usize>,
    /// Why it has no meaning, unless it turns out to be the start or the goal.
    error: Option<Error>,
}

pub(super) struct Key<'a> {
    pub alphabet: Alphabet,
    /// The codes of the symbols that need no second look.
    pub map: ByteMap,
    want: Want<'a>,
    met: Vec<Met>,
    /// Whether every cell that is looked up must be remembered, since it is stored nowhere else.
    is_among_numbers: bool,
    /// Whether a space is a cell.
    has_spaces: bool,
    /// Whether a row of arrows in a wall grid suggests that the whole grid is one of arrows.
    pub may_be_arrows: bool,
}

impl<'a> Key<'a> {
    pub fn new(alphabet: Alphabet, want: Want<'a>) -> Self {
        Self {
            alphabet,
            map: alphabet.map(want),
            want,
            met: Vec::new(),
            is_among_numbers: false,
            has_spaces: false,
            may_be_arrows: false,
        }
    }

    /// Makes a space a cell.
    pub fn with_spaces(mut self) -> Self {
        self.has_spaces = true;
        self.add_to_map(' ', self.blank());
        self
    }

    /// The code of a cell that is left empty.
    pub fn blank(&self) -> u8 {
        match self.want {
            Want::Walls(_) if self.alphabet == Alphabet::Digits && !self.has_spaces => Terrain::Solid as u8,
            Want::Walls(options) => self.alphabet.code(' ', options).unwrap_or(Terrain::Open as u8),
            _ => gridway_core::arrows::VOID,
        }
    }

    fn add_to_map(&mut self, symbol: char, code: u8) {
        self.map = ByteMap::new(|byte| if char::from(byte) == symbol { code } else { self.map.get(byte) });
    }

    /// The code of the symbol at byte `start` of a line, which is cell number `index` of those read.
    #[inline]
    pub fn code(&mut self, symbol: char, index: usize, line: &Line<'_>, start: usize) -> Result<u8> {
        match if symbol.is_ascii() { self.map.get(symbol as u8) } else { INVALID } {
            INVALID => self.look_up(symbol, index, line, start),
            code => Ok(code),
        }
    }

    fn look_up(&mut self, symbol: char, index: usize, line: &Line<'_>, start: usize) -> Result<u8> {
        if let Want::Walls(options) = self.want {
            return self.terrain(symbol, index, options, |key| key.unknown(line, start, symbol));
        }
        let owns = |alphabet: &Alphabet| symbol.is_ascii() && alphabet.owns(symbol as u8);
        if let Some(owner) =
            Alphabet::OF_ARROWS.into_iter().find(owns).filter(|_| self.alphabet == Alphabet::Unicode)
        {
            self.alphabet = owner;
            self.map = owner.map(self.want);
        }
        self.alphabet.value(symbol).ok_or_else(|| self.unknown(line, start, symbol))
    }

    fn terrain(
        &mut self,
        symbol: char,
        index: usize,
        options: &WallOptions,
        unknown: impl Fn(&Self) -> Error,
    ) -> Result<u8> {
        let Some(met) = self.met.iter_mut().find(|met| met.symbol == symbol) else {
            let known = self.alphabet.code(symbol, options);
            if known.is_none() && !END_MARKS.contains(&symbol) {
                return Err(unknown(self));
            }
            let code = known.unwrap_or(Terrain::Open as u8);
            let error = known.is_none().then(|| unknown(self));
            self.met.push(Met { symbol, code, indices: vec![index], error });
            return Ok(code);
        };
        let code = met.code;
        if let Some(error) = met.error.take() {
            return Err(error);
        } else if met.indices.len() <= MOST_MARKS || self.is_among_numbers || options.marks.contains(&symbol)
        {
            memory::reserve(&mut met.indices, 1)?;
            met.indices.push(index);
        } else if symbol.is_ascii() {
            self.add_to_map(symbol, code);
        }
        Ok(code)
    }

    /// Tells the reading where the marks are, and opens the start and the goal.
    pub fn finish(self, frame: &Frame, grid: &mut WallCodes, reading: &mut Reading<'_>) -> Result<()> {
        let Want::Walls(options) = self.want else { return Ok(()) };
        let may_be_end = |met: &&Met| {
            END_MARKS.contains(&met.symbol)
                && self.alphabet.value(met.symbol).is_none()
                && options.named(met.symbol).is_none_or(|terrain| terrain == Terrain::Open)
        };
        let mut ends: Vec<&Met> = self.met.iter().filter(may_be_end).collect();
        ends.sort_by_key(|met| met.symbol != END_MARKS[0]);
        let mut marks = Marks::default();
        if let [start, goal] = *ends
            && start.symbol == END_MARKS[0]
            && let ([start], [goal]) = (&*start.indices, &*goal.indices)
        {
            marks.ends = frame.cells([*start]).zip(frame.cells([*goal])).next();
        }
        let mut unnamed = Vec::new();
        for Met { symbol, code, indices, error } in self.met {
            let cells: Vec<_> = frame.cells(indices).collect();
            let is_end = marks.ends.is_some_and(|(start, goal)| cells == [start] || cells == [goal]);
            match error {
                _ if is_end && code >= FIRST_PRICED => {}
                _ if is_end => grid.set(cells[0], Terrain::Open as u8)?,
                Some(error) => return Err(error),
                None if self.alphabet.is_other(symbol, options) && !options.marks.contains(&symbol) => {
                    unnamed.push((symbol, cells.len()));
                }
                None => {}
            }
            marks.symbols.push((
                symbol,
                (cells.len() <= MOST_MARKS || options.marks.contains(&symbol)).then_some(cells),
            ));
        }
        reading.notes.extend(unnamed_note(&unnamed, self.has_spaces, options));
        let is_met = |symbol: char| symbol == ' ' || marks.symbols.iter().any(|met| met.0 == symbol);
        if let Some((symbol, _)) = options.symbols.iter().find(|named| !is_met(named.0))
            && !options.symbols.iter().any(|named| named.0 != ' ' && is_met(named.0))
        {
            reading.notes.push(Note::warning(format!(
                "the symbol {} was named, but no cell holds it",
                quoted(*symbol)
            )));
        }
        reading.marks = marks;
        Ok(())
    }

    /// Remembers a symbol that stands among numbers.
    pub fn set_aside(&mut self, symbol: char, index: usize, line: &Line<'_>, start: usize) -> Result<()> {
        self.is_among_numbers = true;
        self.look_up(symbol, index, line, start).map(drop)
    }

    /// The terrain of each cell that was looked up, by its number among those read.
    pub fn looked_up(&self) -> impl Iterator<Item = (&[usize], u8)> {
        self.met.iter().map(|met| (&*met.indices, met.code))
    }

    pub fn expected(&self) -> &'static str {
        if self.has_spaces && self.alphabet == Alphabet::Dots {
            "a space (open) or # (a wall)"
        } else {
            self.alphabet.expected()
        }
    }

    #[cold]
    fn unknown(&self, line: &Line<'_>, start: usize, symbol: char) -> Error {
        let is_arrow = |symbol| Alphabet::OF_ARROWS.iter().any(|alphabet| alphabet.value(symbol).is_some());
        let cells = || line.text.chars().filter(|it| !" \t,;\"".contains(*it));
        line.error_with(start, |position| {
            let message =
                position.text(format!("unknown symbol {}; expected {}", quoted(symbol), self.expected()));
            let Want::Walls(options) = self.want else {
                return message.text(if is_arrow(symbol) {
                    ", since a grid keeps to one set of symbols"
                } else {
                    ""
                });
            };
            let or_price = if options.offers_prices() {
                Message::new(", or ").then(way_to_price(&symbol.to_string(), !symbol.is_ascii_digit()))
            } else {
                Message::default()
            };
            if self.alphabet == Alphabet::Digits && symbol.is_ascii_digit() {
                let ways = options.legend.ways_to_name(&symbol.to_string(), |_| true);
                message.text(", or say what it is with ").then(ways).then(or_price)
            } else if self.may_be_arrows && symbol != '*' && cells().all(is_arrow) {
                let message = message.text(". This looks like an arrow grid, for ");
                message.each("`Arrows`", "`gridway escape`", "`gridway.Arrows`")
            } else if Alphabet::can_be_named(symbol) {
                let message = message.text(", or say what it is with ").symbol("wall", symbol).text(", ");
                let message = message.symbol("open", symbol).text(" or ").symbol("solid", symbol);
                message.then(or_price).text(". If it marks a start or a goal, ").each(
                    "make it open and ask `Walls::find` for it",
                    "give it to --from or --to",
                    "make it open and give it as `start` or `goal`",
                )
            } else {
                message
            }
        })
    }
}

/// What is not named is the other. That calls for a note unless one plain symbol is left over.
fn unnamed_note(unnamed: &[(char, usize)], has_spaces: bool, options: &WallOptions) -> Option<Note> {
    let are_open = options.other_symbols()? == Terrain::Open;
    let is_plain = match *unnamed {
        [] => true,
        [(_, cells)] => {
            if are_open {
                !has_spaces
            } else {
                cells > 1
            }
        }
        _ => false,
    };
    let symbols: String = unnamed.iter().map(|it| it.0).collect();
    let kind = if are_open { "open" } else { "walls" };
    let fix = "name those that are not, and give any that mark an end as the start or the goal";
    (!is_plain)
        .then(|| Note::new(format!("cells of {} were not named, and so are {kind}; {fix}", quote(&symbols))))
}

fn quoted(symbol: char) -> String {
    quote(symbol.encode_utf8(&mut [0; 4]))
}
