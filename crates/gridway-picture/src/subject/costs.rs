//! Ground of many prices, or a field of costs, with a route over it.

use gridway_core::costs::CostGrid;
use gridway_core::walls::WallGrid;
use gridway_core::window::View;
use gridway_core::{Cell, Result, counted};

use super::breach::terrain_inks;
use super::brief;
use crate::Picture;
use crate::ink::{Ink, SHADES};
use crate::picture::pins_of;

/// The share of the cells whose shade may be cut off at the darkest, so that a few vast prices do not make all else
/// look alike.
const OUTLIERS: usize = 100;
/// The cells that the range of the shades is taken from.
const SAMPLES: usize = 1 << 16;

/// What a picture of a cost grid shows.
#[derive(Clone, Copy)]
pub struct CostScene<'a> {
    /// The ground.
    pub grid: &'a CostGrid,
    /// Its walls. A cell that is open here and cannot be entered is within a radius of them.
    pub walls: &'a WallGrid,
    /// The costs to shade, in place of the ground's prices.
    pub field: Option<View<'a, f64>>,
    /// A route's cells, and its cost. Where there is no way, they are the start and the goal, and infinite.
    pub route: Option<(&'a [Cell], f64)>,
    /// The route's waypoints, if it is to be drawn through them.
    pub waypoints: &'a [Cell],
}

impl Picture {
    /// Draws a scene, which need not be of the grid as it is now.
    pub fn costs(scene: CostScene<'_>) -> Result<Self> {
        let CostScene { grid, walls, field, route, waypoints } = scene;
        let shape = grid.shape();
        let (cells, cost) = route.unwrap_or_default();
        cells.iter().chain(waypoints).try_for_each(|&cell| shape.check(cell))?;
        field.map_or(Ok(()), |field| shape.check_result(field.shape))?;

        let value =
            |index: usize| field.map_or_else(|| grid.get(shape.cell(index)), |field| field.values[index]);
        let values = (0..shape.cells()).map(value).filter(|value| value.is_finite());
        let (low, high) =
            values.clone().fold((f64::INFINITY, 0.0f64), |(low, high), it| (low.min(it), high.max(it)));
        let mut sample: Vec<f64> = values.step_by(shape.cells().div_ceil(SAMPLES)).collect();
        sample.sort_unstable_by(f64::total_cmp);
        let usual = sample.iter().rev().nth(sample.len() / OUTLIERS).copied();
        let top = usual.filter(|&usual| field.is_none() && usual > low && high > 2.0 * usual).unwrap_or(high);
        let is_shaded = field.is_some() || low < high;

        let mut inks = terrain_inks(walls)?;
        for (index, ink) in inks.iter_mut().enumerate().filter(|(_, ink)| **ink == Ink::Open as u8) {
            *ink = match value(index) {
                _ if !grid.walls().is_open(shape.cell(index)) => Ink::Margin,
                value if !value.is_finite() => Ink::Unreached,
                value if is_shaded => {
                    SHADES
                        [(((value - low) / (top - low) * SHADES.len() as f64) as usize).min(SHADES.len() - 1)]
                }
                _ => Ink::Open,
            } as u8;
        }
        let (cells, ends) = if cost.is_finite() { (cells, &[][..]) } else { (&[][..], cells) };
        if !is_shaded && waypoints.is_empty() {
            cells.iter().for_each(|&cell| inks[shape.index(cell)] = Ink::Route as u8);
        }

        let answer = match (cells.len(), waypoints.len()) {
            _ if !cost.is_finite() => "no way".to_owned(),
            (0, _) if field.is_some() => "what each cell costs to reach".to_owned(),
            (0, _) => "what each cell costs to enter".to_owned(),
            (cells, 0) => format!("the route costs {} in {}", brief(cost), counted(cells - 1, "move")),
            (_, waypoints) => {
                format!("the route costs {}, and has {}", brief(cost), counted(waypoints, "waypoint"))
            }
        };
        let scale = format!(
            "{} {} to {}{}",
            if field.is_some() { "reached for" } else { "cost" },
            brief(low.min(top)),
            brief(top),
            if top < high { " or more" } else { "" }
        );
        Ok(Self {
            route: cells.to_vec(),
            pins: pins_of(if cells.is_empty() { ends } else { cells }),
            waypoints: waypoints.to_vec(),
            scale,
            ..Self::new(shape, &answer, inks)
        })
    }
}
