"""`_model/crowd/`, compiled."""
