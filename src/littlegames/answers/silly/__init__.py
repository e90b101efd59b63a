"""This package is the Silly Card Game, played with stacks and queues."""
