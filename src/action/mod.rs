//! Actions and easing. They know nothing of the director.
