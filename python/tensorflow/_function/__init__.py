"""`tf.function`: which trace a call needs, and how its arguments reach it."""
