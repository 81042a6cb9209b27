"""The Records screen: statistics, stored games, leaderboards, friends and importing."""
