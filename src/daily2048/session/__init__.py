"""The game being played: saving each move, practice games, and the front ends' controller."""
