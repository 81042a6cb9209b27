"""The evaluator for sizes that have no network: boards larger than 4x4, and 3D boards."""
