//! The order in which tiles turn off.
//!
//! cocos2d-x shuffles them with C's `rand` and a fixed seed, so each platform has one order. This
//! is the one on Linux.

use crate::kit::c_random::CRandom;

/// The numbers below `count`, in a scattered order.
pub(super) fn shuffled(count: usize) -> Vec<usize> {
    let mut order: Vec<_> = (0..count).collect();
    let mut random = CRandom::new(1);
    for last in (0..count).rev() {
        order.swap(last, random.next() as usize % (last + 1));
    }
    order
}
