//! The random numbers of the particles that are born together, as cocos2d-x deals them.
//!
//! It takes them from one linear congruential sequence, a property at a time for the whole batch.
//! Jumping along that sequence gives each particle its own, with no buffer between.

use crate::Vec4;

/// A number of steps along the sequence.
#[derive(Clone, Copy)]
struct Jump {
    factor: u32,
    term: u32,
}

impl Jump {
    const NONE: Self = Self { factor: 1, term: 0 };
    const ONE: Self = Self {
        factor: 134_775_813,
        term: 1,
    };

    #[inline]
    fn apply(self, state: u32) -> u32 {
        state.wrapping_mul(self.factor).wrapping_add(self.term)
    }

    #[inline]
    fn and_one(self) -> Self {
        Self {
            factor: self.factor.wrapping_mul(Self::ONE.factor),
            term: Self::ONE.apply(self.term),
        }
    }
}

/// One particle's numbers, each from -1 to 1.
pub(super) struct Rolls {
    state: u32,
    /// To the next property: as many steps as the batch has particles.
    stride: Jump,
    /// As many steps as there are particles before this one.
    place: Jump,
}

impl Rolls {
    /// The rolls of each of `count` particles.
    pub fn batch(seed: u32, count: usize) -> impl Iterator<Item = Self> {
        let jumps = || std::iter::successors(Some(Jump::NONE), |jump| Some(jump.and_one()));
        let stride = jumps().nth(count).unwrap_or(Jump::NONE);
        jumps().take(count).map(move |place| Self {
            state: place.and_one().apply(seed),
            stride,
            place,
        })
    }

    #[inline]
    pub fn one(&mut self) -> f32 {
        let next = self.stride.apply(self.state);
        to_roll(std::mem::replace(&mut self.state, next))
    }

    #[inline]
    pub fn four(&mut self) -> Vec4 {
        [(); 4].map(|()| self.one()).into()
    }

    /// The last two, where they are dealt to each particle together.
    #[inline]
    pub fn last_pair(self) -> [f32; 2] {
        let first = self.place.apply(self.state);
        [first, Jump::ONE.apply(first)].map(to_roll)
    }
}

#[inline]
fn to_roll(state: u32) -> f32 {
    (state & 0x7fff) as f32 / 16384.0 - 1.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_is_dealt_a_property_at_a_time() {
        let sequence = std::iter::successors(Some(77), |&state| Some(Jump::ONE.apply(state)));
        let dealt: Vec<_> = sequence.skip(1).take(12).map(to_roll).collect();
        for (at, mut rolls) in Rolls::batch(77, 3).enumerate() {
            assert_eq!([rolls.one(), rolls.one()], [dealt[at], dealt[3 + at]]);
            assert_eq!(rolls.last_pair(), [dealt[6 + 2 * at], dealt[7 + 2 * at]]);
        }
    }
}
