//! Users' shaders and the library's own, on real drivers.

mod warnings;
