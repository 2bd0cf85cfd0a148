//! The frame loop, the scene stack, and the tables of running actions, timers and listeners.
