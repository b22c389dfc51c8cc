//! The files of one job: checked before any work, and put in place only once all are whole.

use std::io;
use std::path::{Path, PathBuf};

use gridway_core::arrows::Encoding;
use gridway_core::numbers::Number;
use gridway_core::window::{Source, View};
use gridway_core::{Error, Machine, Result, progress};
use gridway_io::{Finished, Output, OutputKind, check_distinct, write_arrows, write_grid};
use gridway_picture::Picture as Drawing;

use crate::arrows::Arrows;
use crate::files::picture::{PICTURE_FILE, Terminal, write_picture};
use crate::files::{Input, commit};
use crate::grid::Grid;
use crate::metadata::Metadata;
use gridway_core::Note;

/// The stage that begins before a result goes to standard output, where a progress bar must make way.
pub const PRINTING: &str = "printing";

pub(super) struct Outputs<'a> {
    planned: Vec<Output>,
    finished: Vec<Finished>,
    told: Vec<Note>,
    on_note: &'a mut dyn FnMut(Note),
}

impl<'a> Outputs<'a> {
    pub fn new(on_note: &'a mut dyn FnMut(Note)) -> Self {
        Self { planned: Vec::new(), finished: Vec::new(), told: Vec::new(), on_note }
    }

    /// Checks the path of a result.
    pub fn plan(&mut self, path: &Path, kind: OutputKind) -> Result<Output> {
        let output = Output::check(path, kind)?;
        self.planned.push(output.clone());
        Ok(output)
    }

    /// The same, for a result that may not be wanted.
    pub fn plan_optional(&mut self, path: Option<&Path>, kind: OutputKind) -> Result<Option<Output>> {
        path.map(|path| self.plan(path, kind)).transpose()
    }

    pub fn plan_picture(&mut self, picture: &PictureFile) -> Result<Option<(Output, Terminal)>> {
        Ok(self
            .plan_optional(picture.path.as_deref(), PICTURE_FILE)?
            .map(|output| (output, picture.terminal)))
    }

    /// Checks the outputs against each other and the inputs, which are about to be read.
    pub fn begin<'i>(&mut self, inputs: impl IntoIterator<Item = &'i Input>) -> Result<()> {
        let inputs: Vec<&Input> = inputs.into_iter().collect();
        let files: Vec<_> = inputs.iter().map(|input| &input.0).collect();
        check_distinct(&self.planned.iter().collect::<Vec<_>>(), &files)?;
        if inputs.iter().filter(|input| input.is_stdin()).count() > 1 {
            return Err(Error::argument("two inputs cannot both come from standard input; name a file"));
        }
        self.tell(inputs.iter().find_map(|input| input.typing_note()));
        progress::begin("reading", 0)
    }

    /// Refuses to replace the further inputs that only reading has revealed, such as a map's image.
    pub fn protect(&self, grid: &Metadata) -> Result<()> {
        grid.refuse_inputs(&self.planned.iter().collect::<Vec<_>>())
    }

    /// Several results may bring up the same note, which is told once.
    pub fn tell(&mut self, notes: impl IntoIterator<Item = Note>) {
        for note in notes {
            if !self.told.contains(&note) {
                self.told.push(note.clone());
                (self.on_note)(note);
            }
        }
    }

    /// Writes a result out of sight, if it is wanted.
    pub fn write(
        &mut self,
        output: Option<Output>,
        write: impl FnOnce(&Output) -> Result<Finished>,
    ) -> Result<()> {
        let Some(output) = output else { return Ok(()) };
        progress::begin(if output.is_stdout() { PRINTING } else { "writing" }, 0)?;
        match write(&output) {
            Ok(finished) => self.finished.push(finished),
            // A reader that has seen enough is no reason to lose the other results.
            Err(error) if error.io_source().is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe) => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Writes a value for each cell, with its nodata and its place.
    pub fn write_grid<T: Number>(&mut self, output: Option<Output>, grid: &Grid<T>) -> Result<()> {
        self.write(output, |output| {
            write_grid(
                output,
                &View::from(&grid.values),
                grid.nodata,
                &grid.metadata.place,
                Machine::current()?,
            )
        })
    }

    /// Writes the arrows of a search, in the `esri` encoding.
    pub fn write_flow_field(&mut self, output: Option<Output>, arrows: &Arrows) -> Result<()> {
        self.write_arrows(output, &arrows.grid, Encoding::Esri, &arrows.metadata)
    }

    /// Writes arrows that have been worked out for a grid, if they are wanted.
    pub fn write_arrows(
        &mut self,
        output: Option<Output>,
        codes: &dyn Source<u8>,
        encoding: Encoding,
        Metadata { place, orientation, .. }: &Metadata,
    ) -> Result<()> {
        let note = || {
            Note::new(format!("the grid has {orientation}, so its arrows are written as compass directions"))
        };
        self.tell((output.is_some() && !orientation.is_usual()).then(note));
        self.write(output, |output| {
            write_arrows(output, codes, (encoding, *orientation), place, Machine::current()?)
        })
    }

    /// Draws and writes the picture, if it is wanted.
    pub fn draw(
        &mut self,
        planned: Option<(Output, Terminal)>,
        draw: impl FnOnce() -> Result<Drawing>,
    ) -> Result<()> {
        let Some((output, terminal)) = planned else { return Ok(()) };
        let drawing = draw()?;
        self.write(Some(output), |output| write_picture(output, &drawing, terminal))
    }

    /// Puts all files in place. From here on the job cannot be cancelled.
    pub fn commit(mut self) -> Result<()> {
        let notes = commit(std::mem::take(&mut self.finished))?;
        self.tell(notes);
        Ok(())
    }
}

/// Where a job's picture goes.
#[derive(Clone, Debug, Default)]
pub(super) struct PictureFile {
    pub path: Option<PathBuf>,
    pub terminal: Terminal,
}

/// Gives a job with a field `picture` the methods that set it.
macro_rules! picture_methods {
    () => {
        /// Writes a [picture](crate::Picture) of the answer, as `.png` or `.svg`.
        pub fn picture(mut self, path: impl Into<std::path::PathBuf>) -> Self {
            self.picture.path = Some(path.into());
            self
        }

        /// How a picture is drawn if its path is `-`, in place of 80 columns with no colour.
        pub fn terminal(mut self, width: usize, colour: bool) -> Self {
            self.picture.terminal = $crate::files::picture::Terminal { width, colour };
            self
        }
    };
}
pub(super) use picture_methods;
