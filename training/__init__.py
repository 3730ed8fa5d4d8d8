"""Makes the models in vision/models from synthetic pictures. Not installed."""
