# Ways to generate a node's successors. `expander.pxi` is the interface.
