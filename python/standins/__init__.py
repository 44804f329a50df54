"""Stand-ins for the compiled parts of released packages. Each folder travels with the bundle of its name."""
