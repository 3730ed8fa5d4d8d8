"""Geometry: the table's plane, places and their names, and set-up advice."""

__all__: list[str] = []
