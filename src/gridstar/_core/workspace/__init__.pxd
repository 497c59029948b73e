# The state of one search: its problem, its plan, its nodes and its counts.
