"""Scripts a game of Memory and films it, for the demo, the tests and the benchmark."""

__all__: list[str] = []
