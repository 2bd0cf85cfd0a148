//! Files by name, from search paths or embedded in the program.
