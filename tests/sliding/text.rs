use permuzzle::{prelude::*, text::ParseErrorKind};

#[test]
fn states_and_slides_read_back() {
    for (width, height) in [(1, 1), (1, 3), (3, 1), (5, 4)] {
        let puzzle = SlidingPuzzle::new(width, height).unwrap();
        assert_eq!(puzzle.random_state(7).to_string().parse(), Ok(puzzle.random_state(7)));
        assert!(puzzle.moves().iter().all(|slide| format!("\u{feff}{slide}\r\n").parse() == Ok(*slide)));
    }
}

#[test]
fn a_board_may_be_typed_as_a_grid() {
    for text in ["\u{feff} 1  2  3\r\n 4  _  5\r\n\r\n", "1,2,3/4,.,5", "1\t2\t3 /\n4\t0\t5"] {
        assert_eq!(text.parse(), Ok(SlidingState::new(3, 2, [1, 2, 3, 4, 0, 5]).unwrap()));
    }
}

#[test]
fn a_fault_shows_its_place() {
    for (text, kind, span) in [
        ("", ParseErrorKind::Unexpected, 0..0),
        ("1 2 / 0", ParseErrorKind::Impossible, 6..7),
        ("1 2 / 2 0", ParseErrorKind::Repeated, 6..7),
        ("1 2 / 3 4", ParseErrorKind::OutOfRange, 8..9),
        ("1 2.3 0", ParseErrorKind::Unexpected, 3..4),
        ("0 99999999999999999999", ParseErrorKind::OutOfRange, 2..22),
    ] {
        let error = text.parse::<SlidingState>().unwrap_err();
        assert_eq!((error.kind(), error.span()), (&kind, span), "{text}");
    }
    assert!(["", " ", "upp"].iter().all(|text| text.parse::<Slide>().is_err()));
}

#[cfg(feature = "serde")]
#[test]
fn serde_stores_the_text() {
    let stored = r#"["1 2 / 0 3","left"]"#;
    let values: (SlidingState, Slide) = serde_json::from_str(stored).unwrap();
    assert_eq!(serde_json::to_string(&values).unwrap(), stored);
}
