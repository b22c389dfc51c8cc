//! The symbols that stand for cells.

use gridway_core::arrows::Arrow;
use gridway_core::numbers::{ByteMap, INVALID};
use gridway_core::walls::Terrain;

use crate::options::WallOptions;
use crate::reading::Want;

/// What marks the start of a maze, and what its goal.
pub(crate) const END_MARKS: [char; 3] = ['S', 'E', 'G'];

/// The symbol of each arrow code that any arrow grid may use. The last two are a stop and a void cell.
const SHARED: [char; 10] = ['→', '↘', '↓', '↙', '←', '↖', '↑', '↗', '*', '.'];

/// The symbols of one grid. A grid keeps to one alphabet, or a slip from `R` to `E` would pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Alphabet {
    /// Only the symbols that all arrow grids share, so far.
    #[default]
    Unicode,
    Letters,
    Compass,
    Carets,
    Digits,
    Dots,
    MovingAi,
}

impl Alphabet {
    pub const OF_ARROWS: [Self; 3] = [Self::Letters, Self::Compass, Self::Carets];

    /// East, south, west and north.
    fn straight(self) -> &'static [u8] {
        match self {
            Self::Letters => b"RDLU",
            Self::Compass => b"ESWN",
            Self::Carets => b">v<^",
            _ => b"",
        }
    }

    pub fn is_of_arrows(self) -> bool {
        !matches!(self, Self::Digits | Self::Dots | Self::MovingAi)
    }

    /// Whether a symbol belongs to this alphabet of arrows alone.
    pub fn owns(self, byte: u8) -> bool {
        self.straight().iter().any(|known| known.eq_ignore_ascii_case(&byte))
    }

    /// The code of an arrow, or the number that a symbol of a wall grid stands for.
    pub fn value(self, symbol: char) -> Option<u8> {
        let index = match (self, symbol) {
            (Self::Digits, '0'..='9') => Some(symbol as usize - '0' as usize),
            (Self::Dots, '.' | ' ') | (Self::MovingAi, '.' | 'G' | 'S') => Some(0),
            (Self::Dots, '#') | (Self::MovingAi, '@' | 'O' | 'T' | 'W') => Some(1),
            (Self::Digits | Self::Dots | Self::MovingAi, _) => None,
            _ => {
                let mut straight = self.straight().iter().map(|&known| char::from(known));
                let own = straight.position(|known| known.eq_ignore_ascii_case(&symbol));
                let emoji = || ['➡', '⬇', '⬅', '⬆'].iter().position(|&known| known == symbol);
                let shared = || SHARED.iter().position(|&known| known == symbol);
                own.or_else(emoji).map(|index| index * 2).or_else(shared)
            }
        };
        index.map(|index| index as u8)
    }

    /// The code of a compass point such as `NE`, which a cell can hold where separators part the cells.
    pub fn diagonal(self, field: &str) -> Option<u8> {
        let index = ["SE", "SW", "NW", "NE"].iter().position(|known| known.eq_ignore_ascii_case(field))?;
        (self == Self::Compass).then_some(index as u8 * 2 + 1)
    }

    /// What a symbol of a wall grid means. The user's names come first, then the number that the alphabet gives
    /// it, and last the rule that what is not named is the other.
    pub fn terrain(self, symbol: char, options: &WallOptions) -> Option<Terrain> {
        let as_digit = || options.legend.named(symbol.to_digit(10)?.into());
        let other = options.other_symbols().filter(|_| Self::can_be_named(symbol));
        // A user who calls dots walls, or `#` open, has turned both round.
        let is_contrary = |&(named, terrain): &(char, Terrain)| {
            matches!((self.value(named), terrain), (Some(0), Terrain::Wall) | (Some(1), Terrain::Open))
        };
        options.named(symbol).or_else(as_digit).or_else(|| match self.value(symbol) {
            None | Some(2..) if options.marks.contains(&symbol) => Some(Terrain::Open),
            Some(_) if self == Self::Dots && other.is_some() && options.symbols.iter().any(is_contrary) => {
                other
            }
            Some(value) => options.legend.terrain(value.into()).or(other),
            None if symbol == ' ' || (symbol == '.' && !options.legend.is_empty()) => Some(Terrain::Open),
            None => other,
        })
    }

    /// The code of a symbol of a wall grid. Its own price or name comes before the price of its number.
    pub fn code(self, symbol: char, options: &WallOptions) -> Option<u8> {
        let value = self.value(symbol).map(u32::from).or(symbol.to_digit(10));
        let by_value = || options.priced_value(value.filter(|_| options.named(symbol).is_none())?.into());
        let terrain = || self.terrain(symbol, options).map(|terrain| terrain as u8);
        options.priced_symbol(symbol).or_else(by_value).or_else(terrain)
    }

    /// Whether a symbol has a meaning only because it is not named.
    pub fn is_other(self, symbol: char, options: &WallOptions) -> bool {
        !options.gives_symbol(symbol) && self.value(symbol).is_none() && !symbol.is_ascii_digit()
    }

    /// Whether a character could be meant as a cell, and is not the trace of a damaged file.
    pub fn can_be_named(symbol: char) -> bool {
        !symbol.is_control() && symbol != char::REPLACEMENT_CHARACTER
    }

    /// The code of each ASCII symbol that is the alphabet's own, and whose cells need not be remembered.
    pub fn map(self, want: Want<'_>) -> ByteMap {
        let code = |symbol: char| match (self.value(symbol)?, want) {
            (2.., Want::Walls(_)) => None,
            (_, Want::Walls(options))
                if options.named(symbol).is_some() || options.marks.contains(&symbol) =>
            {
                None
            }
            (_, Want::Walls(options)) => self.code(symbol, options),
            (code, _) => Some(code),
        };
        ByteMap::new(|byte| byte.is_ascii_graphic().then(|| code(byte.into())).flatten().unwrap_or(INVALID))
    }

    pub fn expected(self) -> &'static str {
        match self {
            Self::Unicode => "arrows: U R D L, N E S W, ^ > v < or ↑ → ↓ ← (* is a stop, . is void)",
            Self::Letters => "U, R, D or L (* is a stop, . is void)",
            Self::Compass => "N, E, S or W (* is a stop, . is void)",
            Self::Carets => "^, >, v or < (* is a stop, . is void)",
            Self::Digits => "0 (open) or 1 (a wall)",
            Self::Dots => ". (open) or # (a wall)",
            Self::MovingAi => "one of .GS (open) or @OTW (a wall)",
        }
    }
}

/// How a grid of arrow symbols was written, so that it can be written again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Style {
    pub alphabet: Alphabet,
    pub lower_case: bool,
    pub separator: Option<u8>,
    pub size_line: Option<[usize; 2]>,
    pub crlf: bool,
}

impl Style {
    pub fn symbol(&self, arrow: Arrow) -> String {
        let code = arrow as usize;
        let symbol = match self.alphabet.straight().get(code / 2) {
            Some(&own) if code.is_multiple_of(2) => char::from(own).to_string(),
            Some(_) if self.alphabet == Alphabet::Compass && self.separator.is_some() => {
                ["SE", "SW", "NW", "NE"][code / 2].to_owned()
            }
            _ => SHARED[code].to_string(),
        };
        if self.lower_case { symbol.to_ascii_lowercase() } else { symbol }
    }
}
