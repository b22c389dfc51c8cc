//! The catchments of gauges.

use std::collections::HashSet;
use std::fmt;

use gridway_core::arrows::Arrow;
use gridway_core::rivers::{self, Flow, Partition, Polygon};
use gridway_core::window::load;
use gridway_core::{Area, Cell, Error, Length, Machine, Message, Note, Result, counted, tidy};
use gridway_io::Gauge;

use super::gauges::Gauges;
use super::placing::{Locator, Point, Snap, cell_at, centre};
use crate::arrows::Arrows;
use crate::grid::Grid;
use crate::lengths::too_large_area;
use crate::metadata::{Metadata, metadata_methods};

/// A gauge's own area may be off by this share before its status says so.
const TOLERANCE: f64 = 0.2;
/// The gauges that get a warning each. Any more share one.
const MOST_WARNINGS: usize = 50;

/// What became of a gauge. `Display` gives its name in files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GaugeStatus {
    /// It has a catchment.
    Placed,
    /// It lies outside the grid, or in its void.
    Outside,
    /// No river is near enough.
    NoRiver,
    /// It has a catchment, whose area is over 20% from the one that was given.
    AreaDiffers,
}

impl GaugeStatus {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Placed => "placed",
            Self::Outside => "outside",
            Self::NoRiver => "no river",
            Self::AreaDiffers => "area differs",
        }
    }
}

impl fmt::Display for GaugeStatus {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// A gauge, and all the cells whose paths visit it. What a gauge that was not placed lacks is `None`, and so is what a
/// grid with no place cannot tell.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Catchment {
    /// The gauge's own, or its number from 1.
    pub id: String,
    /// What became of it.
    pub status: GaugeStatus,
    /// Where it was placed.
    pub cell: Option<Cell>,
    /// The centre of that cell.
    pub xy: Option<(f64, f64)>,
    /// How far that is from where it was given.
    pub moved_m: Option<f64>,
    /// The whole catchment.
    pub area_km2: Option<f64>,
    /// The part that no gauge upstream claims.
    pub own_km2: Option<f64>,
    /// The next gauge on its path.
    pub downstream_id: Option<String>,
    /// Whether it reaches the edge of the grid or void, and so may be cut short.
    pub touches_edge: Option<bool>,
    /// Its shape, along the edges of the cells. Parts that touch only at a corner are polygons of their own.
    pub polygons: Vec<Polygon>,
}

/// The catchments of some gauges, in the gauges' order. Its notes warn of each that is not simply placed.
#[derive(Clone)]
pub struct Catchments {
    pub(crate) list: Vec<Catchment>,
    pub(crate) partition: Partition,
    pub(crate) metadata: Metadata,
}

impl Catchments {
    metadata_methods!();

    /// One for each gauge.
    pub fn as_slice(&self) -> &[Catchment] {
        &self.list
    }

    /// How many gauges have a catchment.
    pub fn placed(&self) -> usize {
        self.list.iter().filter(|catchment| catchment.cell.is_some()).count()
    }

    /// For each cell: the number, from 1, of the first gauge on its path, or 0 if it meets none.
    pub fn basins(&self) -> Result<Grid<u32>> {
        Grid::result(
            load(&self.partition, Machine::current()?)?.into_vec(),
            Some(0),
            self.metadata.inherited(),
        )
    }
}

impl fmt::Debug for Catchments {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Catchments").field("gauges", &self.list.len()).finish_non_exhaustive()
    }
}

impl Arrows {
    /// Begins a search for catchments.
    ///
    /// ```
    /// use gridway::{Arrows, Gauge};
    ///
    /// let arrows = Arrows::builder().cell_size("1km".parse()?).parse("DDD\nRRR")?;
    /// let gauges = [Gauge::at_cell((0, 1)).id("mill")].into_iter().collect();
    /// let found = arrows.catchments().gauges(&gauges).min_area("3cells".parse()?).find()?;
    /// let mill = &found.as_slice()[0];
    /// assert_eq!((mill.cell, mill.moved_m, mill.area_km2), (Some((1, 1).into()), Some(1000.0), Some(4.0)));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn catchments(&self) -> CatchmentSearch<'_> {
        CatchmentSearch {
            arrows: self,
            gauges: None,
            snap: Length::of_cells(10.0),
            min_area: Area::default(),
        }
    }
}

/// Says whose catchments are wanted, and then finds them.
#[derive(Clone, Debug)]
#[must_use]
pub struct CatchmentSearch<'a> {
    arrows: &'a Arrows,
    gauges: Option<&'a Gauges>,
    snap: Length,
    min_area: Area,
}

impl<'a> CatchmentSearch<'a> {
    /// The gauges. Without them, each basin of at least the [least area](Self::min_area) is a catchment.
    pub fn gauges(self, gauges: &'a Gauges) -> Self {
        Self { gauges: Some(gauges), ..self }
    }

    /// How far a gauge may move to the nearest river, in place of `10cells`. With 0 it stays, river or not.
    pub fn snap(self, snap: Length) -> Self {
        Self { snap, ..self }
    }

    /// What must drain through a cell for it to be a river, in place of `500cells`.
    pub fn min_area(self, min_area: Area) -> Self {
        Self { min_area, ..self }
    }

    /// Places the gauges, and outlines their catchments.
    ///
    /// # Errors
    /// If the gauges' positions, their areas or a setting need a place that the grid does not have.
    pub fn find(self) -> Result<Catchments> {
        let Self { arrows, snap, min_area, .. } = self;
        let given = self.gauges.map(Gauges::as_slice).unwrap_or_default();
        if let Some(km2) =
            given.iter().filter_map(|it| it.given_km2).find(|km2| !(km2.is_finite() && *km2 > 0.0))
        {
            return Err(Error::argument(format!(
                "a gauge's area_km2 is {km2}; give a number above 0, or none"
            )));
        }
        let locator = Locator::new(&arrows.metadata, given)?;
        if snap.metres().is_some_and(|metres| metres > 0.0) && !given.is_empty() {
            arrows
                .metadata
                .needed_spacing(&format!("{snap} cannot be turned into cells"), Some("10cells"))?;
        }
        if given.iter().any(|gauge| gauge.given_km2.is_some()) {
            arrows.metadata.needed_spacing("the gauges' area_km2 cannot be matched", None)?;
        }
        let (spacing, mut notes) = arrows.spacing_for(min_area, true)?;
        notes.extend(self.gauges.into_iter().flat_map(|gauges| gauges.notes.clone()).chain(locator.doubts()));
        let flow = arrows.flow(spacing.as_ref())?;

        let mouths: Vec<Gauge>;
        let (gauges, distance) = match self.gauges {
            Some(_) => (given, snap),
            None => {
                mouths = flow.mouths(min_area)?.into_iter().map(Gauge::at_cell).collect();
                notes.extend(mouths.is_empty().then(|| too_large_area(min_area, "basin")));
                (&mouths[..], Length::of_cells(0.0))
            }
        };
        let points: Vec<_> = gauges.iter().map(|gauge| locator.locate(&gauge.position)).collect();
        let inside = points.iter().zip(gauges).filter_map(|(&point, gauge)| Some((point?, gauge.given_km2)));
        let grid = arrows.grid.shape().rect();
        let snapping = Snap { distance, min_area, grid, ruler: locator.ruler, spacing: spacing.as_ref() };
        let mut cells = snapping.cells(&flow, &inside.collect::<Vec<_>>())?.into_iter();
        let cell = |point: &Option<Point>| {
            point.and_then(|_| cells.next()?).filter(|&it| arrows.grid.get(it) != Arrow::Void)
        };
        let cells: Vec<_> = points.iter().map(cell).collect();

        let placed: Vec<usize> = (0..gauges.len()).filter(|&nth| cells[nth].is_some()).collect();
        let rivers::Catchments { list, mut partition } =
            flow.catchments(&Vec::from_iter(cells.iter().flatten().copied()))?;
        partition.renumber(&Vec::from_iter([0].into_iter().chain(placed.iter().map(|&nth| nth as u32 + 1))));

        let ids = (1..)
            .zip(gauges)
            .map(|(number, it): (usize, _)| it.given_id.clone().unwrap_or_else(|| number.to_string()));
        let report = Report { search: &self, flow: &flow, locator, ids: ids.collect(), placed };
        let mut found = list.into_iter();
        let (list, warnings): (Vec<_>, Vec<_>) = (0..gauges.len())
            .map(|nth| match points[nth].zip(cells[nth]).and_then(|at| Some((at, found.next()?))) {
                Some((at, catchment)) => report.placed(nth, &gauges[nth], at, catchment),
                None => report.unplaced(nth, &gauges[nth], points[nth]),
            })
            .unzip();
        notes.extend(report.warnings(warnings.into_iter().flatten().collect()));

        let mut metadata = arrows.metadata.with_notes(notes);
        metadata.files.extend(self.gauges.and_then(|gauges| std::path::absolute(gauges.file.as_ref()?).ok()));
        Ok(Catchments { list, partition, metadata })
    }
}

/// Says what became of each gauge.
struct Report<'a> {
    search: &'a CatchmentSearch<'a>,
    flow: &'a Flow<'a>,
    locator: Locator<'a>,
    ids: Vec<String>,
    /// The gauges that have catchments.
    placed: Vec<usize>,
}

impl Report<'_> {
    fn placed(
        &self,
        nth: usize,
        gauge: &Gauge,
        (point, cell): (Point, Cell),
        found: rivers::Catchment,
    ) -> (Catchment, Option<Message>) {
        let differing = found
            .area_km2
            .zip(gauge.given_km2)
            .filter(|(own, given)| (own - given).abs() > TOLERANCE * given);
        let id_of = |placed: usize| &self.ids[self.placed[placed]];
        let warning = match (differing, found.same_as) {
            (Some((own, given)), _) => Some(
                self.about(
                    nth,
                    &format!("drains {own:.3} km², not {given}; check where it lies, or try a longer "),
                )
                .setting("snap", ""),
            ),
            (_, Some(other)) => Some(self.about(
                nth,
                &format!("is on the same cell as gauge {:?}, and has its catchment", id_of(other)),
            )),
            (None, None) => None,
        };
        let catchment = Catchment {
            id: self.ids[nth].clone(),
            status: if differing.is_some() { GaugeStatus::AreaDiffers } else { GaugeStatus::Placed },
            cell: Some(cell),
            xy: self.search.arrows.metadata.place.transform().map(|transform| transform.xy(cell)),
            // To a micrometre, so that a gauge at a centre has not moved.
            moved_m: self
                .locator
                .ruler
                .map(|ruler| tidy((ruler.between(point, centre(cell)) * 1e6).round_ties_even() / 1e6)),
            area_km2: found.area_km2,
            own_km2: found.own_km2,
            downstream_id: found.downstream.map(|placed| id_of(placed).clone()),
            touches_edge: Some(found.touches_edge),
            polygons: found.polygons,
        };
        (catchment, warning)
    }

    fn unplaced(&self, nth: usize, gauge: &Gauge, point: Option<Point>) -> (Catchment, Option<Message>) {
        let CatchmentSearch { arrows, snap, min_area, .. } = self.search;
        let (status, warning) = match point.map(cell_at) {
            None => (
                GaugeStatus::Outside,
                self.about(nth, &format!("is outside the grid; {}", self.locator.advice(&gauge.position))),
            ),
            Some(cell) if arrows.grid.get(cell) == Arrow::Void => {
                (GaugeStatus::Outside, self.about(nth, &format!("is outside the data: cell {cell} is void")))
            }
            Some(cell) if self.flow.is_trapped(cell) => {
                let cause =
                    self.about(nth, "has no river: its water circles for ever; mend the arrows with ");
                (GaugeStatus::NoRiver, cause.each("`repair()`", "`gridway repair`", "`repair()`"))
            }
            Some(_) => {
                let cause =
                    self.about(nth, &format!("has no river of {min_area} within {snap}; try a longer "));
                (
                    GaugeStatus::NoRiver,
                    cause.setting("snap", "").text(" or a smaller ").setting("min_area", ""),
                )
            }
        };
        let catchment = Catchment {
            id: self.ids[nth].clone(),
            status,
            cell: None,
            xy: None,
            moved_m: None,
            area_km2: None,
            own_km2: None,
            downstream_id: None,
            touches_edge: None,
            polygons: Vec::new(),
        };
        (catchment, Some(warning))
    }

    fn about(&self, nth: usize, what: &str) -> Message {
        Message::new(format!("gauge {:?} {what}", self.ids[nth]))
    }

    fn warnings(&self, mut warnings: Vec<Message>) -> impl Iterator<Item = Note> + use<> {
        if let more @ 1.. = warnings.len().saturating_sub(MOST_WARNINGS) {
            warnings.truncate(MOST_WARNINGS);
            warnings.push(
                format!("the same goes for {}; see the status of each", counted(more, "more gauge")).into(),
            );
        }
        let mut seen = HashSet::new();
        if let Some(id) = self.ids.iter().find(|&id| !seen.insert(id)) {
            warnings.push(
                format!("several gauges have the id {id:?}, which downstream_id cannot tell apart").into(),
            );
        }
        warnings.into_iter().map(Note::warning)
    }
}
