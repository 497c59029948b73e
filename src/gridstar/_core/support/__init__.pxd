# Containers and locks, which know nothing of path finding.
