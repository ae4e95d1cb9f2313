"""From recordings to the inputs of a network, for training and prediction alike."""
