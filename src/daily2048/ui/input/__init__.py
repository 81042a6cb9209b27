"""Player input: key bindings, controls, swipes and the clipboard."""
