"""What holds for every game. A game joins these tests by being registered."""
