//! The three forms of a story.

mod animation;
mod canvas;
mod page;
mod text;
