"""What every layer needs: errors, progress, caches, other processes and settings."""
