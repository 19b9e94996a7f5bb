"""What is written about a result: tables, captions, the methods paragraph and scripts."""
