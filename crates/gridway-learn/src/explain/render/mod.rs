//! The three forms of a story.

mod animation;
mod canvas;
mod colours;
mod page;
mod picture;
mod text;

pub use page::page;
