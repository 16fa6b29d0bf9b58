// Clang declares HIP's math functions itself.
