"""Games as they run: `Game`, `State`, `Batch`, and the kernels behind them."""
