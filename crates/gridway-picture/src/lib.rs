//! Draws gridway's answers as PNG, SVG and terminal text. It opens no file.
//!
//! A *subject* (escape, breach, repair, costs, land) gives each cell an ink. A *form* (PNG, SVG, terminal) shows those
//! inks: cell by cell where there is room, and otherwise as an *overview* in which thin things survive.
//!
//! This crate is internal and promises nothing between releases. Programs depend on `gridway`.

mod form;
mod ink;
mod overview;
mod picture;
mod subject;

pub use form::Detail;
pub use picture::Picture;
pub use subject::{CostScene, LandScene};
