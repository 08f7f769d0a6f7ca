//! Composition, inversion and parsing. Each product waits for the one before it, as in a real sequence of moves.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use permuzzle::prelude::*;
use std::{array, hint::black_box, time::Instant};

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

fn tables<T: TryFrom<usize>, const N: usize>() -> Vec<[T; N]> {
    random_perms(N).iter().map(|perm| array::from_fn(|point| T::try_from(perm.image(point)).ok().unwrap())).collect()
}

fn nanoseconds_a_product<T>(chain: impl Fn() -> T) -> f64 {
    let start = Instant::now();
    black_box(chain());
    start.elapsed().as_secs_f64() * 1e9 / STEPS as f64
}

/// Means drift on a shared machine, so a ratio is taken between the best of many runs that alternate.
fn compare<A, B>(criterion: &mut Criterion, name: &str, plain: impl Fn() -> A, ours: impl Fn() -> B) {
    let runs = (0..300).map(|_| (nanoseconds_a_product(&plain), nanoseconds_a_product(&ours)));
    let (slow, fast) = runs.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap();
    println!("{name}: at best {fast:.2} ns a product and the plain loop {slow:.2} ns, {:.1} times", slow / fast);
    let mut group = criterion.benchmark_group("compose");
    group.throughput(Throughput::Elements(STEPS as u64)).bench_function(name, |bencher| bencher.iter(&ours));
}

fn perms<T: Copy + Into<usize> + TryFrom<usize>, const N: usize>(criterion: &mut Criterion) {
    let (perms, tables, word) = (random_perms(N), tables::<T, N>(), word());
    let chain = || {
        let mut state = Perm::identity();
        black_box(&word).iter().for_each(|&letter| state *= &perms[letter]);
        state
    };
    compare(criterion, &format!("{N} points"), || plain_loop(&tables, black_box(&word)), chain);
    criterion.bench_function(&format!("invert/{N} points"), |bencher| bencher.iter(|| black_box(&perms[0]).inverse()));
    let text = perms[0].to_string();
    criterion.bench_function(&format!("parse/{N} points"), |bencher| bencher.iter(|| black_box(&text).parse::<Perm>()));
}

fn cubes(criterion: &mut Criterion) {
    let (cube, word) = (RubiksCube::new(), word());
    let turns: Vec<CubieCube> = cube.moves().iter().map(|turn| cube.play(&cube.solved(), [turn]).unwrap()).collect();
    let factors = || black_box(&word).iter().map(|&letter| &turns[letter]);
    let stickers = tables::<u8, 48>();
    let plain = || plain_loop(&stickers, black_box(&word));
    println!("Composition runs on the {} path.", permuzzle::perm::vector_path());
    compare(criterion, "cubes one by one", plain, || factors().fold(cube.solved(), |a, &b| a * b));
    compare(criterion, "product of cubes", plain, || CubieCube::product(factors()));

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
