//! The same work done by permuzzle and by other crates, which must first agree on the result.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use cubing::{kpuzzle::KTransformation, puzzles::cube3x3x3_kpuzzle};
use kewb::scramble::scramble_from_str;
use permuzzle::prelude::*;
use std::{hint::black_box, mem};

const STEPS: usize = 4096;
const SCRAMBLE: &str = "F2 L D' B R2 U' F L2 D B' R U2 L' D2 F' U B2 R' D F";

fn ours(text: &str) -> CubieCube {
    CubieCube::from_alg(&text.parse().unwrap()).unwrap()
}

fn kewb(text: &str) -> kewb::CubieCube {
    kewb::CubieCube::from(&scramble_from_str(text).unwrap())
}

fn cubing(text: &str) -> KTransformation {
    cube3x3x3_kpuzzle().transformation_from_alg(&text.parse().unwrap()).unwrap()
}

fn composition(criterion: &mut Criterion) {
    let names: Vec<String> = RubiksCube::new().moves().iter().map(Move::to_string).collect();
    let shuffle = PermGroup::symmetric(STEPS).unwrap().random_elements(1).next().unwrap();
    let word: Vec<usize> = (0..STEPS).map(|point| shuffle.image(point) % names.len()).collect();
    let letters = || black_box(&word).iter().copied();

    let turns: Vec<_> = names.iter().map(|name| ours(name)).collect();
    let one_by_one = || letters().fold(CubieCube::identity(), |cube, letter| cube * turns[letter]);
    let product = || CubieCube::product(letters().map(|letter| &turns[letter]));
    let turns: Vec<_> = names.iter().map(|name| kewb(name)).collect();
    let with_kewb = || letters().fold(kewb::CubieCube::default(), |cube, letter| cube * turns[letter]);
    let turns: Vec<_> = names.iter().map(|name| cubing(name)).collect();
    let with_cubing = || {
        let (mut cube, mut spare) = (cubing(""), cubing(""));
        for letter in letters() {
            cube.apply_transformation_into(&turns[letter], &mut spare);
            mem::swap(&mut cube, &mut spare);
        }
        cube
    };
    assert_eq!(product().to_facelets(), kewb::FaceCube::try_from(&with_kewb()).unwrap().to_string());
    assert_eq!(with_cubing(), cubing(&letters().map(|letter| &*names[letter]).collect::<Vec<_>>().join(" ")));
    assert_eq!(one_by_one(), product());

    let mut group = criterion.benchmark_group("compose");
    group.throughput(Throughput::Elements(STEPS as u64));
    group.bench_function("permuzzle, one by one", |bencher| bencher.iter(one_by_one));
    group.bench_function("permuzzle, product", |bencher| bencher.iter(product));
    group.bench_function("kewb", |bencher| bencher.iter(with_kewb));
    group.bench_function("cubing", |bencher| bencher.iter(with_cubing));
}

/// `kewb` has no inverse.
fn inversion(criterion: &mut Criterion) {
    let (own, theirs) = (ours(SCRAMBLE), cubing(SCRAMBLE));
    let mut group = criterion.benchmark_group("invert");
    group.bench_function("permuzzle", |bencher| bencher.iter(|| black_box(&own).inverse()));
    group.bench_function("cubing", |bencher| bencher.iter(|| black_box(&theirs).invert()));
}

/// `kewb` reads only face turns between spaces.
fn parsing(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("parse 20 moves");
    group.bench_function("permuzzle", |bencher| bencher.iter(|| black_box(SCRAMBLE).parse::<Alg>()));
    group.bench_function("kewb", |bencher| bencher.iter(|| scramble_from_str(black_box(SCRAMBLE))));
    group.bench_function("cubing", |bencher| bencher.iter(|| black_box(SCRAMBLE).parse::<cubing::alg::Alg>()));
}

/// `cubing` has no test for membership, and neither crate computes a group's order.
fn membership(criterion: &mut Criterion) {
    let (own, theirs) = (ours(SCRAMBLE), kewb(SCRAMBLE));
    let mut group = criterion.benchmark_group("is solvable");
    group.bench_function("permuzzle", |bencher| bencher.iter(|| assert!(black_box(&own).is_reachable())));
    group.bench_function("kewb", |bencher| bencher.iter(|| assert!(black_box(&theirs).is_solvable())));
}

fn solving(criterion: &mut Criterion) {
    let (solver, cubes) = (TwoPhase::new(), Vec::from_iter((0..200).map(CubieCube::random_solvable)));
    let facelets: Vec<String> = cubes.iter().map(CubieCube::to_facelets).collect();
    for limit in [21u8, 20] {
        let mut group = criterion.benchmark_group(format!("{} cubes in {limit} turns", cubes.len()));
        group.sample_size(10);
        group.bench_function("permuzzle", |bencher| {
            bencher.iter(|| cubes.iter().map(|cube| solver.solve(cube, limit.into()).unwrap()).collect::<Vec<_>>());
        });
        group.bench_function("min2phase", |bencher| {
            bencher.iter(|| facelets.iter().map(|cube| min2phase::solve(cube, limit)).collect::<Vec<_>>());
        });
    }
}

criterion_group!(benches, composition, inversion, parsing, membership, solving);
criterion_main!(benches);
