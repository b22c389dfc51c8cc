//! Reads a list of starts and goals: a MovingAI scenario, or CSV.

use gridway_core::{Cell, Error, Note, Result, Shape, counted, memory, progress};

use super::records::{read_text, records};
use crate::input::Input;
use crate::text::quote;

const COLUMNS: [&str; 4] = ["from_row", "from_col", "to_row", "to_col"];

/// The queries of a file, in its order.
#[derive(Clone, Debug, Default)]
pub struct Queries {
    /// Their cells have not been held against any grid.
    pub list: Vec<ListedQuery>,
    /// For a MovingAI scenario, which implies diagonal moves: the shape of the map that it is for.
    pub scenario: Option<Shape>,
    /// What the user should hear of.
    pub notes: Vec<Note>,
}

/// A start and a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ListedQuery {
    /// The line of the file that it is on, counted from 1.
    pub line: usize,
    /// Where it goes from.
    pub start: Cell,
    /// Where it goes to.
    pub goal: Cell,
}

/// Reads at least one query. The format is told by the content.
pub fn read_queries(input: &Input) -> Result<Queries> {
    parse(&read_text(input)?).map_err(|error| error.in_file(input))
}

fn parse(text: &str) -> Result<Queries> {
    let first = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    let words: Vec<&str> = first.split_whitespace().take(10).collect();
    let is_scenario = is_version(&words) || (words.len() == 9 && words[1].ends_with(".map"));
    let queries = if is_scenario { scenario(text) } else { table(text) }?;
    if queries.list.is_empty() {
        return Err(Error::input(format!(
            "the file holds no query; give each a line of {}",
            COLUMNS.join(",")
        )));
    }
    Ok(queries)
}

impl Queries {
    fn add(&mut self, line: usize, fields: [&str; 4]) -> Result<()> {
        let [from_row, from_col, to_row, to_col] =
            [0, 1, 2, 3].map(|it| whole(line, COLUMNS[it], fields[it]));
        let (start, goal) = (Cell { row: from_row?, col: from_col? }, Cell { row: to_row?, col: to_col? });
        memory::reserve(&mut self.list, 1)?;
        self.list.push(ListedQuery { line, start, goal });
        progress::check()
    }
}

/// NumPy and pandas may write a whole number as a float.
fn whole(line: usize, name: &str, field: &str) -> Result<usize> {
    let value = field.parse::<f64>().ok().filter(|it| (0.0..1e15).contains(it) && it.fract() == 0.0);
    value.map(|value| value as usize).ok_or_else(|| {
        let found = if field.is_empty() { "missing".to_owned() } else { quote(field) };
        Error::input(format!("line {line}: {name} is {found}; expected a whole number of 0 or more"))
    })
}

fn is_version(words: &[&str]) -> bool {
    matches!(words, [word, _] if word.eq_ignore_ascii_case("version"))
}

fn scenario(text: &str) -> Result<Queries> {
    let mut queries = Queries::default();
    let mut first_map = None;
    for (line, text) in (1..).zip(text.lines()) {
        let words: Vec<&str> = text.split_whitespace().collect();
        if words.is_empty() || is_version(&words) {
            continue;
        }
        // A name may hold spaces. One that ends in a number is more likely a line with a field too many.
        let (map, [width, height, from_col, from_row, to_col, to_row]) = match *words {
            [_, ref map @ .., a, b, c, d, e, f, _]
                if matches!(map, [_]) || map.last().is_some_and(|it| it.parse::<f64>().is_err()) =>
            {
                (map.join(" "), [a, b, c, d, e, f])
            }
            _ => {
                return Err(Error::input(format!(
                    "line {line} has {}, but a scenario has 9: a bucket, a map, its width and height, the start's \
                     column and row, the goal's column and row, and a length",
                    counted(words.len(), "field")
                )));
            }
        };
        let shape =
            Shape { rows: whole(line, "the height", height)?, cols: whole(line, "the width", width)? };
        if *queries.scenario.get_or_insert(shape) != shape || *first_map.get_or_insert(map.clone()) != map {
            return Err(Error::input(format!(
                "line {line} is for {} of {shape}, unlike the lines above; give each map a scenario of its own",
                quote(&map)
            )));
        }
        queries.add(line, [from_row, from_col, to_row, to_col])?;
    }
    Ok(queries)
}

/// Which fields are the four columns, and how many fields the first line has.
struct Columns {
    indices: [usize; 4],
    count: usize,
}

fn table(text: &str) -> Result<Queries> {
    let mut queries = Queries::default();
    let mut columns = None;
    records(
        text,
        |_| true,
        |line, fields| {
            let last = fields.iter().rposition(|field| !field.is_empty()).unwrap_or(0);
            let Columns { indices, count } = match &columns {
                Some(columns) => columns,
                None if fields.iter().take(4).all(|field| field.parse::<f64>().is_err()) => {
                    columns = Some(Columns { indices: find_columns(line, fields)?, count: fields.len() });
                    return Ok(());
                }
                None => {
                    queries.notes.extend((last > 3).then(unnamed_columns_warning));
                    columns.insert(Columns { indices: [0, 1, 2, 3], count: fields.len() })
                }
            };
            if last >= *count {
                return Err(Error::input(format!(
                    "line {line} has {} fields, but the first line has {count}; give every line the same columns",
                    last + 1
                )));
            }
            queries.add(line, indices.map(|index| fields.get(index).copied().unwrap_or_default()))
        },
    )?;
    Ok(queries)
}

fn unnamed_columns_warning() -> Note {
    Note::warning(format!(
        "the queries have no header, so their first four columns were read as {}; if those are others, add a header",
        COLUMNS.join(",")
    ))
}

fn find_columns(line: usize, header: &[&str]) -> Result<[usize; 4]> {
    let plain = |name: &str| {
        let name = name.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
        name.replace("column", "col").replace("start", "from").replace("goal", "to")
    };
    let mut indices = [0; 4];
    for (index, name) in indices.iter_mut().zip(COLUMNS) {
        let mut found = (0..header.len()).filter(|&index| plain(header[index]) == plain(name));
        *index = match (found.next(), found.next()) {
            (Some(index), None) => index,
            (first, _) => {
                return Err(Error::input(format!(
                    "line {line}: the header {} has {} column {name}; expected {}, in any order",
                    quote(&header.join(",")),
                    if first.is_some() { "more than one" } else { "no" },
                    COLUMNS.join(",")
                )));
            }
        };
    }
    Ok(indices)
}
