"""Write output/ safely: whole, checked, and touching only what is ours."""
