use crate::{group, perm, relabelled, wreath};
use permuzzle::{group::Obstacle, prelude::*};

fn bare_cube() -> PermGroup {
    PermGroup::new(RubiksCube::new().generators().to_vec())
}

fn reason(group: &PermGroup, text: &str) -> Obstacle {
    group.check(&perm(text)).unwrap_err().reason().clone()
}

#[test]
fn the_cube_and_the_megaminx_are_explained_by_their_laws() {
    let megaminx = PermGroup::from_gap(include_str!("../../benches/data/megaminx.g")).unwrap();
    for (puzzle, index, moduli, pieces) in [(bare_cube(), 12, &[2, 2, 3][..], 20), (megaminx, 24, &[2, 2, 2, 3], 50)] {
        let puzzle = relabelled(&puzzle, 4);
        let laws = puzzle.laws();
        let mut found: Vec<u64> = laws.iter().map(|law| law.modulus()).collect();
        found.sort_unstable();
        assert_eq!((&found[..], laws.pieces().len()), (moduli, pieces));
        assert!(laws.index() == index && laws.are_complete());
        assert_eq!(PermGroup::new(laws.ambient_group().generators().to_vec()).order(), puzzle.order() * laws.index());
    }
    assert!(bare_cube().laws().ambient_group().is_same_group_as(&RubiksCube::new().assembly_group()));
}

#[test]
fn two_faces_keep_more_than_their_laws() {
    let two_faces = PermGroup::new(bare_cube().generators()[..2].to_vec());
    assert!(!two_faces.laws().are_complete());
    let three_corners = "(8 6 0)(9 18 36)(20 38 47)";
    assert!(matches!(reason(&two_faces, three_corners), Obstacle::Sifting { .. }));
}

#[test]
fn each_kind_of_fault_gets_its_own_reason() {
    let cube = bare_cube();
    assert!(matches!(reason(&cube, "(0 1)"), Obstacle::LeftOrbit { point: 0, image: 1, .. }));
    assert!(matches!(reason(&cube, "(4 100)"), Obstacle::LeftOrbit { point: 4, .. }));
    assert!(matches!(reason(&cube, "(8 9)"), Obstacle::PieceTorn { piece, .. } if piece.contains(&20)));
    assert!(matches!(reason(&cube, "(7 19)(8 9 20)"), Obstacle::LawsBroken(laws) if laws.len() == 2));
    let linked = group(&["(0 1 2)(3 4 5)", "(0 1)(3 4)"]);
    assert!(matches!(reason(&linked, "(0 1)"), Obstacle::OrbitsDisagree { point: 0, partner: 3, .. }));
}

#[test]
fn orientation_sums_have_any_modulus() {
    for size in [4, 6, 12, 25] {
        let turn = crate::from_fn(size, |point| (point + 1) % size);
        let whole = wreath(&PermGroup::new([turn.clone()]), &PermGroup::symmetric(5).unwrap());
        let tops = &whole.generators()[1..];
        let balanced: PermGroup = tops.iter().cloned().chain([turn.commutator(&tops[0])]).collect();
        let laws = balanced.laws();
        let sentence =
            format!("the orientations of the 5 pieces of {size} points in the orbit of point 0 sum to 0 mod {size}");
        assert_eq!(laws.to_string(), sentence);
        let law = laws.iter().next().unwrap();
        assert_eq!(law.value(&turn.pow(3)), law.value(&turn).map(|once| 3 * once % size as u64));
        assert_eq!(law.value(&perm("(0 1)")), None);
        assert!(laws.are_complete());
    }
}

#[test]
fn a_parity_can_be_tied_to_an_orientation() {
    let dial = group(&["(0 1)(5 6 7 8)", "(0 1 2 3 4)"]);
    let names = |points: &[usize]| (points.len() > 1).then(|| if points[0] == 0 { "beads" } else { "dial" }.to_owned());
    let message = dial.with_names(names).check(&perm("(0 1)")).unwrap_err().to_string();
    assert_eq!(
        message,
        "it breaks the law that the orientation sum of the dial plus the parity of the beads is 0 mod 2"
    );
}
