"""Conversions between bytes and games."""
