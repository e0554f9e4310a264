"""`interest` is the strategy. `guide` fills gaps, and steers them towards a recorded result."""
