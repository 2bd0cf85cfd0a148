//! GLSL as text: turning any source into a context's dialect, and checking it for portability.
