"""The player's configuration files: settings, key bindings and tile sets."""
