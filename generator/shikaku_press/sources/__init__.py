"""The collections that content/ declares, before they are matched with the lockfile."""
