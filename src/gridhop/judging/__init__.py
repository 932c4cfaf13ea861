"""Say how a program did on one input, and whose fault any trouble is."""
