"""The pages, which load the GIS libraries and so are imported on first use."""
