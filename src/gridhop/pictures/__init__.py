"""What the problems' pictures share: SVG, and the page that plays a case."""
