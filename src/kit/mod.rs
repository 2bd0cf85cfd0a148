//! What games need beyond the core, built on the public API alone. Each module has a feature.
