"""Sample data, lessons, the font and the icon. CREDITS.md says where each comes from."""
