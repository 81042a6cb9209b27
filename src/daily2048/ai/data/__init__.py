"""The trained weights, made by `daily2048 train`."""
