"""The benchmarks behind docs/performance.md. Nothing here fails for being slow."""
