"""The AI's opinions on screen: asking the worker, waiting for it, and showing its answers."""
