//! Cubes as facelet strings, and colourings.
#![no_main]

use permuzzle::prelude::*;
use permuzzle_fuzz::{checked, round_trip};
use std::sync::LazyLock;

static CUBES: LazyLock<[Twisty; 4]> = LazyLock::new(|| [1, 2, 3, 4].map(|size| Twisty::cube(size).unwrap()));

libfuzzer_sys::fuzz_target!(|text: &str| {
    round_trip::<Colouring>(text);
    // Two separate readers of the 3×3×3 must agree.
    let cubies = checked(text, CubieCube::from_facelets(text));
    assert_eq!(cubies.map(Colouring::from), CUBES[2].parse_facelets(text).ok());

    for cube in CUBES.iter() {
        if let Some(state) = checked(text, cube.parse_facelets(text)) {
            assert_eq!(cube.parse_facelets(&state.to_string()), Ok(state));
        }
        if let Some((scheme, facelets)) = text.split_once('=')
            && let Ok(state) = cube.parse_facelets_with(facelets, scheme)
        {
            assert_eq!(cube.parse_facelets_with(&state.to_facelets_with(scheme).unwrap(), scheme), Ok(state));
        }
    }
});
