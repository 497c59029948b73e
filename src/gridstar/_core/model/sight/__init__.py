"""`_model/sight/`, compiled."""
