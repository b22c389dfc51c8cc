//! Files: reading grids, writing results and pictures, and the memory that this may take.

mod input;
mod maps;
pub(crate) mod memory;
pub(crate) mod picture;
mod read;
mod write;

pub use input::Input;
pub use picture::Picture;
pub use write::COMMITTING;
pub(crate) use write::commit;
