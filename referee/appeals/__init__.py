"""Carrying out what the players rule."""
