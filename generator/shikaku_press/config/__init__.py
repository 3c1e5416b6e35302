"""The validated contents of site.toml, and the options of a booklet."""
