"""The uniqueness proof that every published board passes. It shares no code with `deduction`."""
