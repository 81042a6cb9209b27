"""A subprocess for slow jobs, so that they never delay a key press."""
