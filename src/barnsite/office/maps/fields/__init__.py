"""The fields on which a farm spreads manure: uploading, drawing and showing them, and who else claims them."""
