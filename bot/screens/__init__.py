"""How games look and read, in every mode: boards, round cards and the words for games."""
