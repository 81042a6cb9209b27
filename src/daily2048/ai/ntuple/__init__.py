"""The evaluator for 2D boards up to 4x4: expectimax over an n-tuple network and tablebases."""
