"""What the flea and the puzzle share: solving, checking and exporting."""
