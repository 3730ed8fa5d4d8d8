"""What the server accepts. docs/privacy.md states the same figures."""

FRAME_BYTES = 4 * 1024 * 1024
COMMAND_BYTES = 16 * 1024
HEADER_BYTES = 16 * 1024
SILENCE_S = 10

# A browser opens six connections at most. Together these stay under the 256 files that macOS allows.
CONNECTIONS_FOR_THIS_MACHINE = 80
CONNECTIONS_FOR_A_DEVICE = 16
CONNECTIONS_FOR_ALL_DEVICES = 128
