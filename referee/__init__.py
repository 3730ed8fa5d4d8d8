"""The rules of Memory. Standard library only: no pixels, no clock, no files."""

__all__: list[str] = []
