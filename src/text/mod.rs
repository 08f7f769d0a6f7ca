//! The error that every reader of text returns: the place and the cause.
//!
//! ```
//! use permuzzle::{prelude::*, text::ParseErrorKind};
//!
//! let error = "R U Q".parse::<Alg>().unwrap_err();
//! assert_eq!((error.kind(), error.span()), (&ParseErrorKind::UnknownName, 4..5));
//! assert_eq!(error.to_string(), "line 1, column 5: no move is called `Q`\n  R U Q\n      ^");
//! ```

mod allowance;
mod cursor;
mod error;

pub(crate) use allowance::admit_text;
pub(crate) use cursor::{Cursor, is_line_end, is_space};
pub(crate) use error::quoted;
pub use error::{ParseError, ParseErrorKind};

use std::fmt;

/// Lets a `Display` that writes in parts honour a width, as in `{:20}`.
pub(crate) fn padded(f: &mut fmt::Formatter<'_>, write: impl Fn(&mut dyn fmt::Write) -> fmt::Result) -> fmt::Result {
    if f.width().is_none() {
        return write(f);
    }
    let mut text = String::new();
    write(&mut text)?;
    f.pad(&text)
}

/// Implements serde's traits through a type's text. `$parse` reads what `Display` prints.
#[cfg(feature = "serde")]
macro_rules! serde_as_text {
    ($type:ty, $parse:expr) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                // Nothing is stored that would not open again.
                let text = self.to_string();
                $parse(&text).map_err(serde::ser::Error::custom)?;
                serializer.serialize_str(&text)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $parse(&<String as serde::Deserialize>::deserialize(deserializer)?).map_err(serde::de::Error::custom)
            }
        }
    };
}
#[cfg(feature = "serde")]
pub(crate) use serde_as_text;
