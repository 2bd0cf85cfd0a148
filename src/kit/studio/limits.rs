//! Limits on one layout, with all that it includes. Past one, loading stops with an
//! [`Error::Limit`](crate::Error::Limit).

/// The most bytes, counting a nested file each time that it is included.
pub const BYTES: u64 = 32 << 20;

/// The most nodes.
pub const NODES: u64 = 50_000;

/// How deeply nodes may nest.
pub const NESTING: u64 = 100;

/// The most particles that all emitters together may hold.
pub const PARTICLES: u64 = 2_000_000;
