"""The mathematics, on arrays. Transforms and scalings also carry the words that describe them."""
