"""The C library, through cffi. Callers pass plain values that they have checked."""
