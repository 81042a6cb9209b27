"""Every use of a private Textual name, and the terminal drivers that depend on them.

Textual is pinned to one version because of this package. Check each module when upgrading it.
"""
