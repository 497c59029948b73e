"""`_model/units/`, compiled."""
