"""The queries, one to a file, in a folder for each stage of the pipeline."""
