"""`_model/input/`, compiled."""
