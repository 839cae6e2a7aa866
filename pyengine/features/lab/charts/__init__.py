"""The lab's charts, laid out once for the page and for the SVG files that it saves."""
