"""The line-based front end, for screen readers, dumb terminals and pipes."""
