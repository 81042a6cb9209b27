"""Game review: move grades, explanations, habits, accuracy, luck and the verdict.

Only `grader` imports the AI, so the game process can use every other module.
"""
