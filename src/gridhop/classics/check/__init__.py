"""Find, shrink and name the mistakes in a solution, through a problem's `suite.Suite`."""
