"""Frames from webcams, streams, phones and video files."""
