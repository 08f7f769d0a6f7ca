//! Small groups, with every query answered again from the list of all members.

use crate::seeded;
use itertools::Itertools;
use permuzzle::prelude::*;
use proptest::{collection::vec, prelude::*};
use std::collections::{BTreeMap, BTreeSet};

const DEGREE: usize = 7;

fn members(generators: &[Perm]) -> BTreeSet<Perm> {
    let (mut found, mut pending) = (BTreeSet::new(), vec![Perm::identity()]);
    while let Some(member) = pending.pop() {
        if found.insert(member.clone()) {
            pending.extend(generators.iter().map(|generator| &member * generator));
        }
    }
    found
}

fn perms() -> impl Strategy<Value = Perm> {
    let images = (0..=DEGREE).prop_flat_map(|degree| Just((0..degree).collect_vec()).prop_shuffle());
    (images, 1..5i64).prop_map(|(images, power)| Perm::from_images(images).unwrap().pow(power))
}

fn groups() -> impl Strategy<Value = PermGroup> {
    vec(perms(), 0..4).prop_map(|generators| PermGroup::with_degree(DEGREE, generators).unwrap())
}

fn assert_is<'a>(group: &PermGroup, expected: impl IntoIterator<Item = &'a Perm>) {
    let expected: BTreeSet<Perm> = expected.into_iter().cloned().collect();
    assert_eq!(members(group.generators()), expected);
    assert_eq!(group.order(), expected.len() as u128);
    assert!(expected.iter().take(20).all(|member| group.contains(member)));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn order_membership_and_orbits(group in groups(), others in vec(perms(), 20)) {
        let all = members(group.generators());
        assert_is(&group, &all);
        prop_assert!(others.iter().all(|other| group.check(other).is_ok() == all.contains(other)));
        let orbit = |point| all.iter().map(|member| member.image(point)).sorted().dedup().collect_vec();
        prop_assert_eq!(group.orbits(), (0..DEGREE).map(orbit).unique().collect_vec());
        prop_assert_eq!(group.orbit(3), orbit(3));
    }

    #[test]
    fn subgroups(group in groups(), points in vec(0..DEGREE + 2, 0..4), seed in perms()) {
        let (all, generators) = (members(group.generators()), group.generators());
        assert_is(&group.stabilizer(&points), all.iter().filter(|it| points.iter().all(|&at| it.image(at) == at)));
        assert_is(&group.center(), all.iter().filter(|&a| generators.iter().all(|b| a * b == b * a)));
        let commutators = all.iter().cartesian_product(generators).map(|(a, b)| a.commutator(b)).collect_vec();
        prop_assert!(group.derived_subgroup().is_same_group_as(&PermGroup::new(commutators)));
        let conjugates: PermGroup = all.iter().map(|by| seed.conjugated_by(by)).collect();
        prop_assert!(group.normal_closure(&[seed]).is_same_group_as(&conjugates));
    }

    #[test]
    fn colourings(group in groups(), from in vec(0..3usize, DEGREE), shuffle in perms()) {
        let all = members(group.generators());
        let takes = |member: &Perm, to: &[usize]| (0..DEGREE).all(|point| to[member.image(point)] == from[point]);
        assert_is(&group.stabilizer_of_colouring(&from), all.iter().filter(|member| takes(member, &from)));
        let to = (0..DEGREE).map(|point| from[shuffle.image(point)]).collect_vec();
        match group.transporter(&from, &to) {
            Some(member) => prop_assert!(all.contains(&member) && takes(&member, &to)),
            None => prop_assert!(!all.iter().any(|member| takes(member, &to))),
        }
    }

    #[test]
    fn relations(a in groups(), b in groups()) {
        let (small, large) = (members(a.generators()), members(b.generators()));
        let inside = small.is_subset(&large);
        prop_assert_eq!(a.is_subgroup_of(&b), inside);
        prop_assert_eq!(a.is_same_group_as(&b), small == large);
        let stays = |member: &Perm| b.generators().iter().all(|by| small.contains(&member.conjugated_by(by)));
        prop_assert_eq!(a.is_normal_in(&b), inside && small.iter().all(stays));
        let index = a.index_in(&b).ok().and_then(|index| index.to_u128());
        prop_assert_eq!(index, inside.then_some((large.len() / small.len()) as u128));
    }

    #[test]
    fn laws_hold_on_members_and_count_the_classes(group in groups()) {
        let laws = group.laws();
        let (all, ambient) = (members(group.generators()), members(laws.ambient_group().generators()));
        prop_assert_eq!(laws.ambient_group().order(), ambient.len() as u128);
        let class = |perm: &Perm| laws.iter().map(|law| law.value(perm).unwrap()).collect_vec();
        prop_assert!(all.iter().flat_map(class).all(|value| value == 0));
        let classes = ambient.iter().map(class).unique().count();
        prop_assert_eq!(laws.index(), classes as u128);
        prop_assert_eq!(laws.are_complete(), all.len() * classes == ambient.len());
    }
}

#[test]
fn random_members_are_uniform_under_every_kind_of_proof() {
    for generators in [
        &["(0 1 2 3)", "(0 1)"][..],
        &["(0 1 2)", "(1 2 3)"],
        &["(0 1 2)", "(0 3)(1 4)(2 5)"],
        &["(0 1 2)(3 4 5)", "(0 1)(3 4)", "(7 8)"],
        &["(0 1 2 3 4)", "(1 2 4 3)"],
    ] {
        let group = crate::group(generators);
        let all = members(group.generators());
        let counts: BTreeMap<Perm, usize> =
            group.random_elements(5).take(400 * all.len()).counts().into_iter().collect();
        assert!(counts.keys().eq(&all), "{generators:?}");
        // Five standard deviations.
        assert!(counts.values().all(|count| (300..=500).contains(count)), "{counts:?}");
    }
}

#[test]
fn blocks_of_a_hexagon() {
    let hexagon = crate::group(&["(0 1 2 3 4 5)", "(1 5)(2 4)"]);
    assert_eq!(hexagon.blocks(&[0, 3]), [[0, 3], [1, 4], [2, 5]]);
    assert_eq!(hexagon.blocks(&[1, 3, 99]), [[0, 2, 4], [1, 3, 5]]);
    assert_eq!(hexagon.blocks(&[0, 1]).len(), 1);
    assert_eq!(hexagon.blocks(&[]).len(), 6);
}
