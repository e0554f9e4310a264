"""The replay viewer: narrated steps, charts and the pages that show them."""
