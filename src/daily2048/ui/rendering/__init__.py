"""Pure functions that draw boards, tiles, charts and controls into cell buffers."""
