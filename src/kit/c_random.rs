//! The numbers of C's `rand` on Linux, which cocos2d-x draws on. With them, a seed gives its picture.

/// A lagged Fibonacci generator with lags 3 and 31.
#[derive(Clone, Debug)]
pub(super) struct CRandom {
    ring: [u32; 31],
    behind: usize,
}

impl CRandom {
    /// As after `srand(seed)`, for a seed from 1 to 2³¹ - 2. Any other is mixed into that range.
    pub fn new(seed: u64) -> Self {
        const MODULUS: u64 = i32::MAX as u64;
        let mut power = match seed {
            1..MODULUS => seed,
            _ => ((!seed).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 16) % (MODULUS - 1) + 1,
        };
        let ring = std::array::from_fn(|_| {
            let next = power * 16807 % MODULUS;
            std::mem::replace(&mut power, next) as u32
        });
        let mut random = Self { ring, behind: 0 };
        (0..310).for_each(|_| _ = random.next());
        random
    }

    pub fn next(&mut self) -> u32 {
        let Self { ring, behind } = self;
        let ahead = (*behind + 3) % ring.len();
        ring[ahead] = ring[ahead].wrapping_add(ring[*behind]);
        *behind = (*behind + 1) % ring.len();
        ring[ahead] >> 1
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_numbers_are_those_of_rand_on_linux() {
        let mut random = super::CRandom::new(1);
        assert_eq!(
            [(); 3].map(|()| random.next()),
            [1804289383, 846930886, 1681692777]
        );
    }
}
