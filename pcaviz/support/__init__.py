"""What every layer needs: errors, progress, threads, caches, other processes and settings."""
