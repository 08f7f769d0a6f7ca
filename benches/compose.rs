//! Composition, inversion and parsing. Each product waits for the one before it, as in a real sequence of moves.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use permuzzle::prelude::*;
use std::{array, hint::black_box};

const STEPS: usize = 4096;
const LETTERS: usize = 18;

/// A fixed sequence with no pattern that a processor could learn.
fn word() -> Vec<usize> {
    random_perms(STEPS)[0].cycles().concat().into_iter().cycle().take(STEPS).map(|point| point % LETTERS).collect()
}

fn random_perms(degree: usize) -> Vec<Perm> {
    PermGroup::symmetric(degree).unwrap().random_elements(1).take(LETTERS).collect()
}

/// The baseline: what a user would write without this crate.
fn plain_loop<T: Copy + Into<usize>, const N: usize>(tables: &[[T; N]], word: &[usize]) -> [T; N] {
    let mut state = tables[word[0]];
    for &letter in &word[1..] {
        let table = &tables[letter];
        state.iter_mut().for_each(|image| *image = table[(*image).into()]);
    }
    state
}

fn perms<T: Copy + Into<usize> + TryFrom<usize>, const N: usize>(criterion: &mut Criterion) {
    let (perms, word) = (random_perms(N), word());
    let table = |perm: &Perm| array::from_fn(|point| T::try_from(perm.image(point)).ok().unwrap());
    let tables: Vec<[T; N]> = perms.iter().map(table).collect();
    let mut group = criterion.benchmark_group(format!("compose {N} points"));
    group.throughput(Throughput::Elements(STEPS as u64));
    group.bench_function("plain loop", |bencher| bencher.iter(|| plain_loop(&tables, black_box(&word))));
    group.bench_function("Perm", |bencher| {
        bencher.iter(|| black_box(&word).iter().fold(Perm::identity(), |state, &letter| state * &perms[letter]));
    });
    group.finish();
    criterion.bench_function(&format!("invert/{N} points"), |bencher| bencher.iter(|| black_box(&perms[0]).inverse()));
    let text = perms[0].to_string();
    criterion.bench_function(&format!("parse/{N} points"), |bencher| bencher.iter(|| black_box(&text).parse::<Perm>()));
}

fn cubes(criterion: &mut Criterion) {
    let (cube, word) = (RubiksCube::new(), word());
    let turns: Vec<CubieCube> = cube.moves().iter().map(|turn| cube.play(&cube.solved(), [turn]).unwrap()).collect();
    let factors = || black_box(&word).iter().map(|&letter| &turns[letter]);
    let mut group = criterion.benchmark_group(format!("compose cubes with {}", permuzzle::perm::vector_path()));
    group.throughput(Throughput::Elements(STEPS as u64));
    group.bench_function("one by one", |bencher| bencher.iter(|| factors().fold(cube.solved(), |a, &b| a * b)));
    group.bench_function("product", |bencher| bencher.iter(|| CubieCube::product(factors())));
    group.finish();

    let scrambled = CubieCube::product(factors());
    criterion.bench_function("invert/cube", |bencher| bencher.iter(|| black_box(&scrambled).inverse()));
    let facelets = scrambled.to_facelets();
    criterion
        .bench_function("parse/facelets", |bencher| bencher.iter(|| CubieCube::from_facelets(black_box(&facelets))));
    let alg = word[..20].iter().map(|&letter| cube.moves()[letter].clone()).collect::<Alg>().to_string();
    criterion.bench_function("parse/20 moves", |bencher| bencher.iter(|| black_box(&alg).parse::<Alg>()));
}

criterion_group!(benches, cubes, perms::<u8, 48>, perms::<u8, 150>, perms::<u16, 1000>);
criterion_main!(benches);
