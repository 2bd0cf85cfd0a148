//! The order in which tiles turn off.
//!
//! cocos2d-x shuffles them with C's `rand` and a fixed seed, so each platform has one order. This
//! is the one on Linux.

/// The numbers below `count`, in a scattered order.
pub(super) fn shuffled(count: usize) -> Vec<usize> {
    let mut order: Vec<_> = (0..count).collect();
    for (last, number) in (0..count).rev().zip(random_numbers()) {
        order.swap(last, number as usize % (last + 1));
    }
    order
}

/// A lagged Fibonacci generator with lags 3 and 31, filled from the powers of 16807.
fn random_numbers() -> impl Iterator<Item = u32> {
    let mut ring = [1_u32; 31];
    for at in 1..ring.len() {
        ring[at] = (u64::from(ring[at - 1]) * 16807 % i32::MAX as u64) as u32;
    }
    let sums = (0..ring.len()).cycle().map(move |behind| {
        let ahead = (behind + 3) % ring.len();
        ring[ahead] = ring[ahead].wrapping_add(ring[behind]);
        ring[ahead] >> 1
    });
    sums.skip(310)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_numbers_are_those_of_rand_on_linux() {
        let first: Vec<_> = super::random_numbers().take(3).collect();
        assert_eq!(first, [1804289383, 846930886, 1681692777]);
    }
}
