"""Learning the shipped networks, with JAX and Optax. docs/computer.md gives the method."""
