"""Frames, and finding, reading and tracking the cards in them."""

__all__: list[str] = []
