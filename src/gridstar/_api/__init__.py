"""The public classes. Each method checks its arguments, converts them and delegates."""
