"""Draws everything that the simulated camera sees."""

__all__: list[str] = []
