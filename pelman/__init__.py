"""A referee for the card game Memory, played with real cards under a camera."""

__all__: list[str] = []
