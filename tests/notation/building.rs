use crate::alg;
use permuzzle::prelude::*;

#[test]
fn builders_print_their_brackets() {
    let (a, b) = (alg("R U"), alg("F"));
    let commutator = Alg::commutator_bracket(&a, &b);
    for (built, text) in [
        (&a * &b, "R U F"),
        (Alg::conjugate_bracket(&b, &commutator), "[F: [R U, F]]"),
        ((&commutator * &a).inverse(), "U' R' [R U, F]'"),
        (a.pow(-3), "(R U)3'"),
        (a.pow(0), ""),
        (b.pow(2), "F2"),
        (commutator.inverse().pow(2), "[R U, F]2'"),
        (alg("(R) (U)").pow(2), "((R) (U))2"),
        (alg("R2").pow(3), "(R2)3"),
    ] {
        assert_eq!(built, alg(text));
    }
}

#[test]
fn brackets_are_the_cubers() {
    assert_eq!(alg("[R U, F]").expand().unwrap(), alg("R U F U' R' F'"));
    assert_eq!(alg("[R U: F]2'").expand().unwrap(), alg("R U F' U' R' R U F' U' R'"));
}

#[test]
fn any_power_is_right_and_can_be_read_again() {
    let element = |alg: &Alg| CubieCube::from_alg(alg).unwrap();
    for base in ["R", "R U", "[R, U2]", "(R F)2147483647"].map(alg) {
        for exponent in [i64::MIN, -(1 << 31), -1, i32::MAX.into(), 1 << 31, 1 << 62, i64::MAX] {
            let power = base.pow(exponent);
            assert_eq!(element(&power), element(&base).pow(exponent));
            assert_eq!(alg(&power.to_string()), power);
        }
    }
}
