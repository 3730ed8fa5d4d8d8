"""The page and its server."""

__all__: list[str] = []
