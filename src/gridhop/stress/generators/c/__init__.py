"""C and C++ generators. They are built with `steer.h` and `steer.c`, which do the drawing."""
