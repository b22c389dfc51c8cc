//! Tests of the readers and writers. Files made by other programs are tested in `tests/test_files*.py`.

mod cancelling;
mod clean;
mod decoding;
mod mutation;
mod place;
mod support;
mod text;
mod writing;
