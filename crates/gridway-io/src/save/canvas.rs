//! An output that is written at any offset, from any thread.

use std::fs::File;
use std::io::{self, Seek};

use gridway_core::Result;

use super::captured::Captured;
use super::destination::{Destination, Target};
use super::staged::{Finished, Staged, write_failed};
use crate::store::{temporary_failed, temporary_file, write_at};

pub(crate) struct Canvas(Surface);

enum Surface {
    Staged(Staged),
    /// A pipe cannot be written so, and gets a copy of this at the end.
    Temporary(File),
    Memory(Captured),
}

impl Canvas {
    pub fn new(destination: &Destination) -> Result<Self> {
        Ok(Self(match &destination.target {
            Target::File(path) => Surface::Staged(Staged::new(path).map_err(write_failed)?),
            Target::Memory(captured) => Surface::Memory(captured.clone()),
            _ => Surface::Temporary(temporary_file()?),
        }))
    }

    pub fn write_at(&self, offset: u64, bytes: &[u8]) -> Result<()> {
        match &self.0 {
            Surface::Staged(staged) => write_at(&staged.file, offset, bytes).map_err(write_failed),
            Surface::Temporary(file) => write_at(file, offset, bytes).map_err(temporary_failed),
            Surface::Memory(captured) => captured.write_at(offset, bytes),
        }
    }

    pub fn finish(self, destination: &Destination) -> Result<Finished> {
        match self.0 {
            Surface::Staged(staged) => Ok(Finished::of(staged, destination.to_string())),
            Surface::Memory(_) => Ok(Finished::default()),
            Surface::Temporary(mut file) => destination.write_with(|out| {
                file.rewind()?;
                io::copy(&mut file, out).map(drop)
            }),
        }
    }
}
