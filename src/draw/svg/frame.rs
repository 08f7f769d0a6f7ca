//! The settings that every kind of picture has.

use std::time::Duration;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Frame {
    pub(crate) title: String,
    pub(crate) width: u32,
    pub(crate) pace: Duration,
}

impl Default for Frame {
    fn default() -> Self {
        Self { title: String::new(), width: 400, pace: Duration::from_millis(700) }
    }
}

/// The methods of every picture. Its type has a field `frame`, and a method `svg_within`.
macro_rules! frame_methods {
    () => {
        /// Sets the heading of the SVG, which screen readers also get. Markup in it stays text, and a character that
        /// XML forbids becomes U+FFFD.
        #[must_use]
        pub fn with_title(mut self, title: impl Into<String>) -> Self {
            self.frame.title = title.into();
            self
        }

        /// Sets the width of the SVG in pixels, which must be at least 1. The default is 400.
        #[must_use]
        pub fn with_width(mut self, pixels: u32) -> Self {
            self.frame.width = pixels;
            self
        }

        /// Sets the time of one move in an animation, which must be from 1 ms to an hour. The default is 0.7 s.
        #[must_use]
        pub fn with_pace(mut self, pace: std::time::Duration) -> Self {
            self.frame.pace = pace;
            self
        }

        /// The picture as an SVG document.
        ///
        /// # Errors
        /// If a setting is out of range or does not fit the puzzle, or the picture is larger than
        /// [`Limit::PictureBytes`](crate::budget::Limit::PictureBytes).
        pub fn svg(&self) -> Result<String, $crate::draw::DrawError> {
            self.svg_within(&$crate::budget::Budget::new())
        }
    };
}
pub(crate) use frame_methods;
