"""The third stage: from syntax to the model. Each step takes a format, and returns a new one."""
