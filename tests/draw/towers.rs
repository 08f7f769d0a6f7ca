use crate::xml;
use itertools::Itertools;
use permuzzle::{
    draw::{HanoiPicture, RingsPicture},
    prelude::*,
};

/// Where each disc or ring is at a fraction of the loop.
fn places(svg: &str, time: f64) -> Vec<Vec<f64>> {
    let groups = xml::parse(svg).children.into_iter().filter(|group| group.get("transform").is_some());
    groups.map(|group| group.numbers_at("transform", time)).collect()
}

/// The moment just before move `made + 1` starts.
fn pause(made: usize, moves: usize) -> f64 {
    (1.45 + made as f64) / (moves as f64 + 3.0)
}

#[test]
fn between_moves_an_animated_tower_is_the_still_one() {
    let hanoi = MultiPegHanoi::new(5, 4).unwrap();
    let moves = hanoi.frame_stewart_solution().collect_vec();
    let animation = HanoiPicture::new(&hanoi.start()).animated_svg(moves.clone()).unwrap();
    for made in 0..=moves.len() {
        let state = hanoi.play(&hanoi.start(), &moves[..made]).unwrap();
        let discs = places(&HanoiPicture::new(&state).svg().unwrap(), 0.0);
        assert_eq!(places(&animation, pause(made, moves.len())), discs);
        for [small, large] in (1..=5).array_combinations() {
            let (a, b) = (&discs[small - 1], &discs[large - 1]);
            assert_eq!(a[0].total_cmp(&b[0]), state.peg_of(small).cmp(&state.peg_of(large)));
            assert!(a[0] != b[0] || a[1] < b[1]);
        }
    }
}

#[test]
fn between_moves_animated_rings_are_the_still_ones() {
    let rings = CardanRings::new(4).unwrap();
    let animation = RingsPicture::new(&rings.start()).animated_svg(rings.solution()).unwrap();
    for made in 0..=10 {
        let state = rings.state_after(made).unwrap();
        let still = places(&RingsPicture::new(&state).svg().unwrap(), 0.0);
        assert_eq!(places(&animation, pause(made, 10)), still);
        assert!((1..=4).all(|ring| state.is_on(ring) == (still[ring - 1][1] < 200.0)));
    }
}

#[test]
fn towers_and_rings_print_as_text() {
    let tower = HanoiPicture::new(&"[3] [] [2 1]".parse().unwrap()).text().unwrap();
    let expected = [
        "   |       |       |",
        "   |       |       |",
        "   |       |      =|=",
        "===|===    |     ==|==",
        "-----------------------",
        "   0       1       2",
    ];
    assert_eq!(tower.lines().collect_vec(), expected);

    let rings = RingsPicture::new(&"1000000110".parse().unwrap()).text().unwrap();
    let expected =
        ["[]==O====================O==O====)", "    |  O  O  O  O  O  O  |  |  O", "   10  9  8  7  6  5  4  3  2  1"];
    assert_eq!(rings.lines().collect_vec(), expected);
}

#[test]
fn no_discs_and_no_rings_can_be_drawn() {
    let tower = HanoiPicture::new(&MultiPegHanoi::new(0, 12).unwrap().start());
    assert_eq!(xml::parse(&tower.animated_svg([]).unwrap()).texts().len(), 12);
    assert_eq!(tower.text().unwrap().lines().count(), 3);
    let rings = RingsPicture::new(&CardanRings::new(0).unwrap().start());
    assert!(xml::parse(&rings.svg().unwrap()).texts().is_empty());
    assert_eq!(rings.text().unwrap(), "[]=)\n\n\n");
}
