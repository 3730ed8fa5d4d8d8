"""The action replay: footage is kept as the game goes, and cut and blanked only when somebody asks."""
