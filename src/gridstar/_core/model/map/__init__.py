"""`_model/map/`, compiled."""
