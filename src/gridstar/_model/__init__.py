"""All that is not a search, written once for both back ends."""
