"""Lead the paths that a program opens into its own folder. No other string ever changes."""
