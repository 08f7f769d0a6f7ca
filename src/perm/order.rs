//! Orders of groups and elements, kept in prime factors.

use itertools::{EitherOrBoth, Itertools};
use num_bigint::BigUint;
use std::{cmp::Ordering, fmt, iter, ops::Mul};

/// The order of a group or an element, or an index: a positive integer of any size, kept in prime factors.
///
/// ```
/// use permuzzle::prelude::*;
///
/// let order = "(0 1 2 3)(4 5 6)".parse::<Perm>()?.order();
/// assert_eq!(order, 12);
/// assert_eq!(order.factors().collect::<Vec<_>>(), [(2, 2), (3, 1)]);
/// assert_eq!(order, BigUint::from(12u8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Order {
    /// Primes in increasing order, each with a positive exponent.
    factors: Vec<(u64, u64)>,
}

/// The primes of a positive `number` with their exponents, by trial division: it counts points, so it is small.
pub(crate) fn prime_factors(number: usize) -> impl Iterator<Item = (usize, u32)> {
    let (mut rest, mut prime) = (number, 2);
    iter::from_fn(move || {
        while rest > 1 && !rest.is_multiple_of(prime) {
            prime = if prime > rest / prime { rest } else { prime + 1 };
        }
        let mut exponent = 0;
        while rest > 1 && rest.is_multiple_of(prime) {
            rest /= prime;
            exponent += 1;
        }
        (exponent > 0).then_some((prime, exponent))
    })
}

impl Order {
    pub(crate) const ONE: Self = Self { factors: Vec::new() };

    /// The product of positive numbers.
    pub(crate) fn product_of(numbers: impl IntoIterator<Item = usize>) -> Self {
        let primes = numbers.into_iter().flat_map(prime_factors).sorted_unstable();
        let powers = primes.map(|(prime, exponent)| (prime as u64, u64::from(exponent)));
        Self { factors: powers.coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) }).collect() }
    }

    pub(crate) fn of(number: usize) -> Self {
        Self::product_of([number])
    }

    pub(crate) fn factorial(number: usize) -> Self {
        Self::product_of(2..=number)
    }

    pub(crate) fn ln(&self) -> f64 {
        self.factors().map(|(prime, exponent)| exponent as f64 * (prime as f64).ln()).sum()
    }

    pub(crate) fn lcm(&self, other: &Self) -> Self {
        self.combine(other, u64::max)
    }

    pub(crate) fn gcd(&self, other: &Self) -> Self {
        self.combine(other, u64::min)
    }

    /// The quotient, if `divisor` divides this order.
    #[must_use]
    pub fn checked_div(&self, divisor: &Self) -> Option<Self> {
        (self.gcd(divisor) == *divisor).then(|| self.combine(divisor, |own, other| own - other))
    }

    /// Each prime factor with its exponent, in increasing order.
    pub fn factors(&self) -> impl Iterator<Item = (u64, u64)> + '_ {
        self.factors.iter().copied()
    }

    /// The number, if it fits.
    #[must_use]
    pub fn to_u128(&self) -> Option<u128> {
        self.factors().try_fold(1u128, |product, (prime, exponent)| {
            product.checked_mul(u128::from(prime).checked_pow(exponent.try_into().ok()?)?)
        })
    }

    fn combine(&self, other: &Self, exponent: impl Fn(u64, u64) -> u64) -> Self {
        let merged = self.factors().merge_join_by(other.factors(), |a, b| a.0.cmp(&b.0)).map(|pair| match pair {
            EitherOrBoth::Left((prime, own)) => (prime, exponent(own, 0)),
            EitherOrBoth::Right((prime, other)) => (prime, exponent(0, other)),
            EitherOrBoth::Both((prime, own), (_, other)) => (prime, exponent(own, other)),
        });
        Self { factors: merged.filter(|&(_, exponent)| exponent > 0).collect() }
    }
}

impl From<&Order> for BigUint {
    fn from(order: &Order) -> Self {
        let power = |(prime, exponent): (u64, u64)| {
            Self::from(prime).pow(exponent.try_into().expect("an order that fits in memory has small exponents"))
        };
        order.factors().map(power).tree_reduce(|a, b| a * b).unwrap_or(1u8.into())
    }
}

impl From<Order> for BigUint {
    fn from(order: Order) -> Self {
        Self::from(&order)
    }
}

impl Mul for &Order {
    type Output = Order;

    fn mul(self, other: Self) -> Order {
        self.combine(other, |own, other| own + other)
    }
}

impl Mul for Order {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        &self * &other
    }
}

impl PartialEq<u128> for Order {
    fn eq(&self, other: &u128) -> bool {
        self.to_u128() == Some(*other)
    }
}

impl PartialEq<BigUint> for Order {
    fn eq(&self, other: &BigUint) -> bool {
        BigUint::from(self).eq(other)
    }
}

impl PartialOrd<u128> for Order {
    fn partial_cmp(&self, other: &u128) -> Option<Ordering> {
        Some(self.to_u128().map_or(Ordering::Greater, |own| own.cmp(other)))
    }
}

impl Ord for Order {
    fn cmp(&self, other: &Self) -> Ordering {
        let excess = |a: &Self, b: &Self| BigUint::from(a.combine(b, u64::saturating_sub));
        excess(self, other).cmp(&excess(other, self))
    }
}

impl PartialOrd for Order {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&BigUint::from(self), f)
    }
}

impl fmt::Debug for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
