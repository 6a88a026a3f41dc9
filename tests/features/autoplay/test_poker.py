async def test_two_learners_play_poker_and_the_printed_command_repeats_the_run(world):
    learners = {"player": "mwu", "opponent": "mwu", "game": "kuhn-poker"}
    card = await world.ann.run("rps autoplay", **learners, seed=7)
    assert "rounds:1000 seed:7 learning_rate:4" in card.text
    again = await world.ann.run("rps autoplay", **learners, rounds=1000, seed=7, learning_rate=4.0)
    assert (again.text, again.files) == (card.text, card.files)
    assert "by round 10,000" in (await world.ann.click(card, "Run longer")).text
    assert "Bet" in (await world.ann.click(card, "Play it yourself")).buttons
    assert "From regret to poker" in (await world.ann.click(card, "Learn more")).text
    refusal = await world.ann.run("rps autoplay", **learners | {"player": "cycler"})
    assert "choose `mwu` as both" in refusal.text
