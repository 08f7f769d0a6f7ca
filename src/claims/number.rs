//! Whole numbers as books print them.

use super::ClaimError;
use crate::{
    perm::Order,
    text::{Cursor, ParseError, ParseErrorKind, is_space},
};
use num_bigint::BigUint;
use std::{f64::consts::LN_10, fmt::Display};

/// Digits that are converted in one go. Longer numbers are split, since that conversion is quadratic.
const SHORT: usize = 2000;
/// Digits that a claim may have beyond those of the true order. Comparing longer ones takes more than linear time.
const SPARE_DIGITS: usize = 100_000;

pub(super) fn check_equal(found: Order, claimed: impl Display) -> Result<(), ClaimError> {
    let claimed = read(&claimed.to_string(), (found.ln() / LN_10) as usize + 1 + SPARE_DIGITS)?;
    if found == claimed { Ok(()) } else { Err(ClaimError::Order { claimed, found }) }
}

fn read(text: &str, most_digits: usize) -> Result<BigUint, ParseError> {
    let (mut cursor, mut digits, mut after_comma) = (Cursor::new(text), String::new(), false);
    loop {
        cursor.skip_spaces();
        let start = cursor.offset();
        let group = cursor.eat_while(|c| c.is_ascii_digit());
        if group.is_empty() {
            return Err(cursor.expected("a digit (write the whole number, in groups if you like)"));
        }
        if after_comma && group.len() != 3 {
            let cause = "three digits must follow a comma, or it could be a decimal comma or a list";
            return Err(cursor.error_since(start, ParseErrorKind::Ambiguous, cause));
        }
        if digits.len() + group.len() > most_digits {
            let cause = format!("this number is longer than the order by more than {SPARE_DIGITS} digits");
            return Err(cursor.error_since(start, ParseErrorKind::OutOfRange, cause));
        }
        digits += group;
        if cursor.rest().chars().all(is_space) {
            return Ok(value(digits.as_bytes()));
        }
        after_comma = cursor.eat_if(|c| matches!(c, ',' | '_' | '\'' | '’')) == Some(',');
    }
}

fn value(digits: &[u8]) -> BigUint {
    if digits.len() <= SHORT {
        return BigUint::parse_bytes(digits, 10).expect("these are digits");
    }
    let (high, low) = digits.split_at(digits.len() - (digits.len() / 2).min(u32::MAX as usize));
    value(high) * BigUint::from(10u8).pow(low.len() as u32) + value(low)
}
