"""The viewer: replays any game, and shows its review if the AI is installed."""
