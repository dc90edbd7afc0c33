"""arXiv's identifiers, PDFs and metadata."""
