"""A model's likeliest sentences, and a sentence's likeliest parse and path."""
