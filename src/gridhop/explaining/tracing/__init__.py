"""Record each step of one run of a program in C, C++ or Python."""
