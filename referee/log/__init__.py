"""The log: its events as plain values, and playing it again."""
