"""Writes the scripts of seeded games: who turns what, and what goes wrong."""

__all__: list[str] = []
