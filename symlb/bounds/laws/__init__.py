"""The law of one draw: when it is valid, and a closed form above each divergence between two such laws."""
