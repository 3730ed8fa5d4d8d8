"""From the pixels of one frame to evidence. It believes nothing about which card is which."""
