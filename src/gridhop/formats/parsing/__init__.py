"""From the text of a format to its model. Whatever is not fully understood is an error."""
