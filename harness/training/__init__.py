"""One trial: the method interface, the training loop and its evaluation."""
