"""Learning with the game: kana, decks, rounds and progress."""
