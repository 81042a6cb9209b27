"""Exact values: the retrograde solver, full and pruned tablebases, and the probe for both."""
