"""The benchmark: flawed charts, episodes in which agents repair them, and their scores."""
