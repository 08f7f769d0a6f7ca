//! The 3×3×3 as cycles of pieces.
#![no_main]

use permuzzle::prelude::*;
use permuzzle_fuzz::round_trip;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(cube) = round_trip::<CubieCube>(text) else { return };
    assert_eq!(CubieCube::from_facelets(&cube.to_facelets()), Ok(cube));
    assert_eq!(text.repeat(2).parse(), Ok(cube * cube));
});
