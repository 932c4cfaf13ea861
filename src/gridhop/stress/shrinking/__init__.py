"""Make a failing input smaller."""
