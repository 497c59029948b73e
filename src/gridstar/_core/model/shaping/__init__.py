"""`_model/shaping/`, compiled."""
