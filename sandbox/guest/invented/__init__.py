"""Show a program an invented release of its library, while the library's own code goes on seeing the real one."""
