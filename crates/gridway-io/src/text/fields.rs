//! Cuts a line into fields, and reads numbers.

/// The fields of one line, each with the byte at which it starts, and without its quotes.
#[derive(Clone, Debug)]
pub(super) struct Fields<'a> {
    /// The line up to the end of its last field.
    text: &'a str,
    next: usize,
    /// `;`, `,`, a tab or a space; none if there is just one field.
    pub separator: Option<u8>,
    /// How many empty fields come first, as when a sheet's first column is blank.
    pub indent: usize,
    /// How many come last.
    trailing: usize,
}

/// Where a row's cells lie among its fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Extent {
    /// How many empty fields come first.
    pub indent: usize,
    /// The fields from the first that holds a cell to the last.
    pub len: usize,
    /// All fields.
    pub total: usize,
}

impl Extent {
    pub fn span(self) -> std::ops::Range<usize> {
        self.indent..self.indent + self.len
    }
}

/// Whether a line has two letters in a row, as a maze with a few marks does not.
pub(super) fn has_word(line: &str) -> bool {
    line.split(|symbol: char| !symbol.is_alphabetic()).any(|run| run.chars().nth(1).is_some())
}

/// Whether a line is marked as a comment, as NumPy and R mark them. `#N/A` is a spreadsheet's cell.
pub(super) fn is_comment(line: &str) -> bool {
    let is_cell =
        |rest: &str| rest.starts_with(|it: char| it.is_ascii_uppercase()) && rest.contains(['/', '!', '?']);
    line.strip_prefix('#').is_some_and(|rest| !is_cell(rest))
        || line.starts_with("//")
        || line.starts_with("% ")
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

fn is_filler(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | ',' | ';' | '\r' | '\x0c')
}

impl<'a> Fields<'a> {
    /// `None` for a line with nothing but separators.
    pub fn of(line: &'a str) -> Option<Self> {
        let mut text = line.trim_end_matches(is_filler);
        while let Some(rest) = text.strip_suffix("\"\"") {
            text = rest.trim_end_matches(is_filler);
        }
        let body = text.trim_start_matches(is_filler);
        if body.is_empty() {
            return None;
        }
        let has = |byte| memchr::memchr(byte, body.as_bytes()).is_some();
        // Commas are decimal where something else parts the numbers: `0,5;1,5` and `0,5 1,5`.
        let separator = if has(b';') {
            Some(b';')
        } else if has(b',') && !((has(b' ') || has(b'\t')) && blanks_part_fields(body)) {
            Some(b',')
        } else {
            [b'\t', b' '].into_iter().find(|&blank| has(blank))
        };
        let next = text.len() - body.len();
        let counts = |byte: &u8| {
            matches!(byte, b',' | b';') || (*byte == b'\t' && separator.is_none_or(|it| it == b'\t'))
        };
        let indent = text.bytes().take(next).filter(counts).count();
        Some(Self {
            text,
            next,
            separator,
            indent,
            trailing: line.bytes().skip(text.len()).filter(counts).count(),
        })
    }

    /// How many fields a line has that holds nothing but separators.
    pub fn count_empty(line: &str) -> usize {
        line.split([',', ';', '\t']).count()
    }

    /// The extent of a row in which `len` fields were found.
    pub fn extent(&self, len: usize) -> Extent {
        Extent { indent: self.indent, len, total: self.indent + len + self.trailing }
    }

    /// The fields but for the first of the line.
    pub fn without_first(mut self) -> Self {
        if self.indent > 0 {
            self.indent -= 1;
        } else {
            self.next();
        }
        self
    }

    /// The byte at which those begin.
    pub fn after_first(&self) -> usize {
        self.clone().without_first().next.min(self.text.len())
    }

    /// The fields, if each is one byte and single separators part them, as in `0 1 1`.
    pub fn single_bytes(&self) -> Option<impl Iterator<Item = u8> + Clone + use<'a>> {
        let separator = self.separator?;
        let body = self.text.as_bytes().get(self.next..)?;
        let (pairs, last) = body.as_chunks::<2>();
        let is_regular = last.len() == 1 && pairs.iter().all(|pair| pair[1] == separator);
        is_regular.then(|| pairs.iter().map(|pair| pair[0]).chain(last.iter().copied()))
    }

    /// Takes the next field if it is a few bare digits, as nearly all are. That needs one pass, not three.
    #[inline]
    pub fn next_integer(&mut self) -> Option<u32> {
        let bytes = self.text.as_bytes().get(self.next..)?;
        let (value, len) = leading_digits(bytes);
        let is_whole_field = len > 0 && bytes.get(len).is_none_or(|&byte| Some(byte) == self.separator);
        is_whole_field.then(|| {
            self.next += len + 1;
            value
        })
    }

    /// The byte after the last field.
    pub fn end(&self) -> usize {
        self.text.len()
    }
}

/// Whether blanks stand anywhere between two cells. Beside a comma, or in a name such as `col 1`, they do not.
fn blanks_part_fields(body: &str) -> bool {
    let is_cell = |text: Option<&str>| {
        text.map(|it| it.trim_matches(['"', '\'']))
            .is_some_and(|it| it.chars().count() == 1 || number(it).is_some())
    };
    let words = body.split_ascii_whitespace();
    words
        .clone()
        .zip(words.skip(1))
        .any(|(left, right)| is_cell(left.rsplit(',').next()) && is_cell(right.split(',').next()))
}

impl<'a> Iterator for Fields<'a> {
    type Item = (usize, &'a str);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let bytes = self.text.as_bytes();
        let by_blanks = matches!(self.separator, Some(b' ' | b'\t'));
        let mut start = self.next;
        // A second tab closes an empty field.
        while is_blank(*bytes.get(start)?) {
            start += 1;
            if bytes[start - 1] == b'\t' && self.separator == Some(b'\t') && bytes[start - 2] == b'\t' {
                self.next = start;
                return Some((start - 1, ""));
            }
        }
        let closing = match bytes[start] {
            quote @ (b'"' | b'\'') => memchr::memchr(quote, &bytes[start + 1..]).map(|len| start + 1 + len),
            _ => None,
        };
        let mut end = closing.unwrap_or(start);
        let ends = |byte| if by_blanks { is_blank(byte) } else { Some(byte) == self.separator };
        while end < bytes.len() && !ends(bytes[end]) {
            end += 1;
        }
        self.next = end + 1;
        while end > start && is_blank(bytes[end - 1]) {
            end -= 1;
        }
        let (start, end) =
            if closing == Some(end.wrapping_sub(1)) { (start + 1, end - 1) } else { (start, end) };
        Some((start, &self.text[start..end]))
    }
}

/// Reads a number as programs and spreadsheets write it. The words for "no value" give NaN.
#[inline]
pub(crate) fn number(field: &str) -> Option<f64> {
    match leading_digits(field.as_bytes()) {
        (value, len @ 1..) if len == field.len() => Some(f64::from(value)),
        _ => field.parse().ok().or_else(|| unusual_number(field.trim())),
    }
}

/// The value of the digits at the start, up to the nine that always fit, and how many they are.
#[inline]
fn leading_digits(bytes: &[u8]) -> (u32, usize) {
    let digits = bytes.iter().take(9).take_while(|byte| byte.is_ascii_digit());
    digits.fold((0, 0), |(value, len), digit| (value * 10 + u32::from(digit - b'0'), len + 1))
}

#[cold]
fn unusual_number(field: &str) -> Option<f64> {
    let is = |word: &str| field.eq_ignore_ascii_case(word);
    match () {
        () if is("null") || is("none") || is("na") || is("n/a") || is("#n/a") => Some(f64::NAN),
        // As Microsoft's C library prints them.
        () if field.contains(".#QNAN") || field.contains(".#IND") || field.contains("nan(") => Some(f64::NAN),
        () if field.contains("1.#INF") => {
            Some(if field.starts_with('-') { f64::NEG_INFINITY } else { f64::INFINITY })
        }
        () if is("true") => Some(1.0),
        () if is("false") => Some(0.0),
        () => field.replace(',', ".").parse().ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fields(line: &str) -> Vec<&str> {
        Fields::of(line).into_iter().flatten().map(|(_, field)| field).collect()
    }

    #[test]
    fn each_line_shows_its_separator() {
        for line in ["1 2", " 1   2 ", "1\t2\t", "1,2,,", "1 , 2", "1; 2;", "\"1\",\"2\",\"\"", "1,\t2"] {
            assert_eq!(fields(line), ["1", "2"], "{line:?}");
        }
        for line in ["0,5;1,5", "0,5 1,5", "0,5\t1,5", "\"0,5\",\"1,5\""] {
            assert_eq!(fields(line), ["0,5", "1,5"], "{line:?}");
        }
        for line in ["1,,2", "1\t\t2", "1; ;2"] {
            assert_eq!(fields(line), ["1", "", "2"], "{line:?}");
        }
        assert!(fields(" ,;\t").is_empty());
    }

    #[test]
    fn taking_integers_first_changes_no_field() {
        const SYMBOLS: &[u8] = b"19, ;\t.\"";
        for number_of_line in 0..SYMBOLS.len().pow(6) {
            let symbol =
                |place| char::from(SYMBOLS[number_of_line / SYMBOLS.len().pow(place) % SYMBOLS.len()]);
            let line: String = (0..6).map(symbol).collect();
            let Some(mut rest) = Fields::of(&line) else { continue };
            let next =
                || rest.next_integer().map(|it| it.to_string()).or_else(|| Some(rest.next()?.1.into()));
            assert_eq!(std::iter::from_fn(next).collect::<Vec<_>>(), fields(&line), "{line:?}");
        }
        assert_eq!(Fields::of("4294967296,1").unwrap().next_integer(), None);
    }
}
