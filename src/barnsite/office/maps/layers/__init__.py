"""The county's layers, which are uploaded once for the whole office."""
