//! Scene files, picture comparison and reports.
