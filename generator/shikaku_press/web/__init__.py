"""The files of the site: which there are, and what goes into each."""
