"""What the players know, and all that is drawn from it. Nothing reaches them by any other way.

- `knowledge.Knowledge(history, hero=None)` follows an encounter, for the table or for one hero.
- `view.players_view(knowledge)` is the `PlayersView`: the roster, the lane, the field and the log.
- `world.known_state(knowledge)` is the encounter as a `State` with nothing secret in it.
- `hero.hero_world(known, who)` is a `HeroWorld`: the hero's sheet, its `offers` and `reactions`, and the
  `check` of a player's request. `hero.players_params` lists what a player may fill in.
- `account.players_account(knowledge)` is what their report says.

Combatants' ids would tell how many there are, so the players get names only.
"""
