"""Statistics and rankings, as pure functions over game summaries."""
