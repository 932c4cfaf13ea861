"""Run a built program under limits, in a folder of its own."""
