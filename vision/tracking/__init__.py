"""Following each card of a deal from frame to frame."""
