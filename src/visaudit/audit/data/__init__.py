"""What the rules about values, names and missing series share."""
