"""Compiled primitives: the Numba decorators and cache, bitboards, and line slides."""
