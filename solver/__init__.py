"""The rules of Balda, move generation and search. Knows nothing of pictures or terminals."""
