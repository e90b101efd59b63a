"""Summary as tables, plots and pages."""
