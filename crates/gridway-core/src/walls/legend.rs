//! Which numbers of a wall grid mean what.

use super::Terrain;
use crate::numbers::NumberType;
use crate::{Error, Message, Result};

/// The values that the user has named. With none named, 0 is open and 1 a wall.
///
/// Given just one of `wall` and `open`, every value not named is the other. "Non-zero is a wall" would
/// turn a robot map (254 is free) or a Tiled layer (-1 is empty) inside out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Legend {
    /// The values of walls.
    pub wall: Vec<f64>,
    /// The values of open cells.
    pub open: Vec<f64>,
    /// The values of solid cells.
    pub solid: Vec<f64>,
}

impl Legend {
    /// Whether no value is named.
    pub fn is_empty(&self) -> bool {
        self.wall.is_empty() && self.open.is_empty() && self.solid.is_empty()
    }

    /// Refuses a value that is named twice with different meanings.
    pub fn check(&self) -> Result<()> {
        let lists = [("wall", &self.wall), ("open", &self.open), ("solid", &self.solid)];
        for (index, (name, values)) in lists.iter().enumerate() {
            for (other_name, others) in &lists[index + 1..] {
                if let Some(value) = values.iter().find(|value| others.contains(value)) {
                    let value = &NumberType::F64.show(*value);
                    let message =
                        Message::default().setting(name, value).text(" and ").setting(other_name, value);
                    return Err(Error::argument(message.text(" name the same value; give it one meaning")));
                }
            }
        }
        Ok(())
    }

    /// What the user has named a value.
    pub fn named(&self, value: f64) -> Option<Terrain> {
        self.pairs().find(|(named, _)| named.total_cmp(&value).is_eq() || *named == value).map(|pair| pair.1)
    }

    /// What every value is that is not named, if just one of walls and open cells is.
    pub fn other(&self) -> Option<Terrain> {
        match (self.wall.is_empty(), self.open.is_empty()) {
            (false, true) => Some(Terrain::Open),
            (true, false) => Some(Terrain::Wall),
            _ => None,
        }
    }

    /// What a value means, in a grid with no nodata.
    pub fn terrain(&self, value: f64) -> Option<Terrain> {
        let usual = self.usual().find(|(usual, _)| *usual == value).map(|pair| pair.1);
        self.named(value).or(usual).or(self.other())
    }

    /// The three ways to give a value a meaning. Naming one wall or open value ends the usual meanings of
    /// 0 and 1, so where the grid holds those, they are named along with it.
    pub fn ways_to_name(&self, value: &str, holds: impl Fn(f64) -> bool) -> Message {
        let is_usual = self.usual().next().is_some();
        let keeps = |named: &[f64], usual: &str, is_needed: bool| {
            let named = named.iter().map(|&value| NumberType::F64.show(value));
            let usual = (is_usual && is_needed).then(|| usual.to_owned());
            [value.to_owned()].into_iter().chain(named).chain(usual).collect::<Vec<_>>().join(",")
        };
        let message = Message::default().setting("wall", keeps(&self.wall, "1", holds(1.0))).text(", ");
        let message = message.setting("open", keeps(&self.open, "0", holds(0.0) && holds(1.0)));
        message.text(" or ").setting("solid", keeps(&self.solid, "", false))
    }

    /// Each value that is named, with its meaning.
    pub fn pairs(&self) -> impl Iterator<Item = (f64, Terrain)> {
        let lists = [(&self.solid, Terrain::Solid), (&self.wall, Terrain::Wall), (&self.open, Terrain::Open)];
        lists.into_iter().flat_map(|(values, terrain)| values.iter().map(move |&value| (value, terrain)))
    }

    /// The meanings that hold until a wall or an open value is named.
    pub(super) fn usual(&self) -> impl Iterator<Item = (f64, Terrain)> {
        let hold = self.wall.is_empty() && self.open.is_empty();
        [(0.0, Terrain::Open), (1.0, Terrain::Wall)].into_iter().filter(move |_| hold)
    }
}
