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

    /// Takes the next field if it is a plain number, as nearly all are. That needs one pass, not three.
    #[inline]
    pub fn next_plain_number(&mut self) -> Option<f64> {
        let bytes = self.text.as_bytes().get(self.next..)?;
        let (value, len) = plain_number(bytes)?;
        let is_whole_field = bytes.get(len).is_none_or(|&byte| Some(byte) == self.separator);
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
    match (field.len() <= PLAIN_BYTES).then(|| plain_number(field.as_bytes())).flatten() {
        Some((value, len)) if len == field.len() => Some(value),
        _ => field.parse().ok().or_else(|| unusual_number(field.trim())),
    }
}

/// With no more digits, both sides of the division below are exact, and so it rounds rightly.
const PLAIN_BYTES: usize = 15;

/// A number such as `64` or `1.25` at the start of some text, and its length. With `str::parse` alone, a job on
/// a table of such decimals takes half as long again.
#[inline]
fn plain_number(bytes: &[u8]) -> Option<(f64, usize)> {
    let mut digits = 0i64;
    let mut scale = 1i64;
    let mut len = 0;
    let digit = |index: usize| bytes.get(index).filter(|byte| byte.is_ascii_digit() && index < PLAIN_BYTES);
    while let Some(byte) = digit(len) {
        digits = digits * 10 + i64::from(byte - b'0');
        len += 1;
    }
    if len == 0 || bytes.get(len) != Some(&b'.') {
        return (len > 0).then_some((digits as f64, len));
    }
    len += 1;
    while let Some(byte) = digit(len) {
        digits = digits * 10 + i64::from(byte - b'0');
        scale *= 10;
        len += 1;
    }
    Some((digits as f64 / scale as f64, len))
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
    fn taking_plain_numbers_first_changes_no_field() {
        const SYMBOLS: &[u8] = b"19, ;\t.\"";
        for index in 0..SYMBOLS.len().pow(6) {
            let symbol = |power| char::from(SYMBOLS[index / SYMBOLS.len().pow(power) % SYMBOLS.len()]);
            let line: String = (0..6).map(symbol).collect();
            let Some(mut rest) = Fields::of(&line) else { continue };
            let next = || rest.next_plain_number().map(Some).or_else(|| Some(rest.next()?.1.parse().ok()));
            let expected = fields(&line).into_iter().map(|field| field.parse().ok());
            assert!(std::iter::from_fn(next).eq(expected), "{line:?}");
        }
    }

    #[test]
    fn plain_numbers_round_as_the_standard_library_does() {
        for seed in 1..5000u64 {
            let digits = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15).to_string();
            let digits = &digits[..digits.len().min(1 + seed as usize % 19)];
            for point in 0..=digits.len() {
                let text = format!("{}.{}", &digits[..point], &digits[point..]);
                assert_eq!(number(&text), text.parse().ok(), "{text}");
            }
            assert_eq!(number(digits), digits.parse().ok());
        }
    }
}
