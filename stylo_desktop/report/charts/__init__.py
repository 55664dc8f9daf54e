"""The charts of a report, as SVG that browsers and Qt draw alike."""
