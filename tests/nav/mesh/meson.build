# The bake.

# The queries.
