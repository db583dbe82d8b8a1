"""barnsite's own file formats: from a YAML file, an archive or a form to a validated document and its review."""
