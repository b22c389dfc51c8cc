//! The cells of a wall grid while it is read. They are packed as they come, unless some may be priced.

use gridway_core::walls::{FIRST_PRICED, TERRAINS, Terrain, WallGrid, WallGridBuilder};
use gridway_core::window::{Source, View, load};
use gridway_core::{Cell, Machine, Rect, Result, Shape, memory, progress};

use crate::options::WallOptions;
use crate::store::PIECE;

/// A code is a [`Terrain`], or [`FIRST_PRICED`] plus an index among what is priced.
pub(crate) enum WallCodes {
    Packed(WallGrid),
    Priced(Shape, Vec<u8>),
}

impl WallCodes {
    pub fn from_source(source: &dyn Source<u8>, options: &WallOptions, machine: Machine) -> Result<Self> {
        if options.priced.is_empty() {
            return WallGrid::from_source(source, machine).map(Self::Packed);
        }
        Ok(Self::Priced(source.shape(), load(source, machine)?.into_vec()))
    }

    pub fn set(&mut self, cell: Cell, code: u8) -> Result<()> {
        match self {
            Self::Packed(grid) => grid.set(cell, TERRAINS[usize::from(code)]),
            Self::Priced(shape, codes) => shape.check(cell).map(|()| codes[shape.index(cell)] = code),
        }
    }

    /// The grid, in which priced cells are open, and the classes of [`WallFile`](crate::WallFile).
    pub fn finish(self, machine: Machine) -> Result<(WallGrid, Option<Vec<u8>>)> {
        let (shape, mut codes) = match self {
            Self::Packed(grid) => return Ok((grid, None)),
            Self::Priced(shape, codes) => (shape, codes),
        };
        let mut builder = WallGridBuilder::new(machine.simd);
        builder.reserve(shape.cells())?;
        let mut terrains = Vec::new();
        for codes in codes.chunks_mut(PIECE) {
            terrains.clear();
            terrains.extend(
                codes.iter().map(|&code| if code < FIRST_PRICED { code } else { Terrain::Open as u8 }),
            );
            builder.push(&terrains)?;
            codes.iter_mut().for_each(|code| *code = code.saturating_sub(FIRST_PRICED - 1));
            progress::check()?;
        }
        Ok((builder.finish(shape)?, Some(codes)))
    }
}

impl Source<u8> for WallCodes {
    fn shape(&self) -> Shape {
        match self {
            Self::Packed(grid) => grid.shape(),
            Self::Priced(shape, _) => *shape,
        }
    }

    fn read(&self, area: Rect, out: &mut [u8]) -> Result<()> {
        match self {
            Self::Packed(grid) => grid.read(area, out),
            Self::Priced(shape, values) => View { shape: *shape, values }.read(area, out),
        }
    }
}

/// Gathers codes in row order.
pub(crate) enum WallCodesBuilder {
    Packed(WallGridBuilder),
    Priced(Vec<u8>),
}

impl WallCodesBuilder {
    pub fn new(options: &WallOptions, machine: Machine) -> Self {
        if options.priced.is_empty() {
            Self::Packed(WallGridBuilder::new(machine.simd))
        } else {
            Self::Priced(Vec::new())
        }
    }

    #[inline]
    pub fn push(&mut self, codes: &[u8]) -> Result<()> {
        match self {
            Self::Packed(builder) => builder.push(codes),
            Self::Priced(all) => memory::reserve(all, codes.len()).map(|()| all.extend_from_slice(codes)),
        }
    }

    pub fn finish(self, shape: Shape) -> Result<WallCodes> {
        match self {
            Self::Packed(builder) => builder.finish(shape).map(WallCodes::Packed),
            Self::Priced(codes) => shape.check_len(codes.len()).map(|()| WallCodes::Priced(shape, codes)),
        }
    }
}
