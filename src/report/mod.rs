//! Renderings of results: terminal text, JSON and a web page. Nothing here prints.

pub mod audit;
mod board;
pub mod check;
pub mod explain;
pub mod html;
pub mod hunt;
pub mod json;
pub mod location;
mod pictures;
pub mod style;
pub mod submissions;
pub mod suite;

pub use pictures::Pictures;
