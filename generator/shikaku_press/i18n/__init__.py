"""Languages, gettext catalogs, and the translated names and sentences that readers see."""
