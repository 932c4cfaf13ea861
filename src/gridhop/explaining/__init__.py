"""Lead from a failing input to the line: trace a run, and try changes that make the failure go."""
