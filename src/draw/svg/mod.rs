//! Writing SVG: a bounded canvas, path data, and the clock of an animation.
//!
//! The output has no ids, styles, scripts or links, so any number of pictures can stand in one page.

mod canvas;
mod diagram;
mod frame;
mod path;
mod timeline;

pub(super) use canvas::{Canvas, Escaped, bounded_text};
pub(super) use diagram::Diagram;
pub(super) use frame::{Frame, frame_methods};
pub(super) use path::{polygon, rounded};
pub(super) use timeline::Timeline;
