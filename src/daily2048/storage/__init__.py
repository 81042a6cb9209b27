"""File primitives: paths, atomic writes, text decoding, locks, record files and the cache."""
