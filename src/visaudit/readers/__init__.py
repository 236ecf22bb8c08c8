"""Turn live figures into `Chart`s. This code runs inside the sandbox, beside the script."""
