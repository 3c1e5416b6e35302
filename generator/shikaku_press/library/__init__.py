"""The collections that a site publishes, with each puzzle at its page path."""
