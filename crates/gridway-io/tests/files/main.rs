//! Tests of the readers and writers. Files made by other programs are tested in `tests/test_files*.py`.

mod cancelling;
mod clean;
mod costs;
mod decoding;
mod lists;
mod mazes;
mod mutation;
mod place;
mod ruler;
mod support;
mod tables;
mod text;
mod tiled;
mod writing;
