"""Recipes, fitting, calibration and metrics."""
