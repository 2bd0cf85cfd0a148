//! Sorting many things by z order, at the speed of sorting integers.

/// An order above the index of what has it, so that ties keep the order of their indices.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SortKey(u64);

impl SortKey {
    #[inline]
    pub fn new(order: i32, index: u32) -> Self {
        Self(u64::from(order.abs_diff(i32::MIN)) << 32 | u64::from(index))
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as u32 as usize
    }
}
