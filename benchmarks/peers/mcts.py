"""OpenSpiel's C++ MCTS bot, with random rollouts and its solver, playing by our rules."""

from importlib import import_module
from random import Random
from time import process_time
from typing import Any

from replay.core import Move, State

pyspiel = import_module("pyspiel")

# OpenSpiel's own example has it, for returns from -1 to 1.
EXPLORATION = 2.0
MOST_ACTIONS = 1_000
TYPE = pyspiel.GameType(
    short_name="duel",
    long_name="A duel in turns, with no secrets and no dealer",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.DETERMINISTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=False,
    provides_information_state_tensor=False,
    provides_observation_string=False,
    provides_observation_tensor=False,
)


class _Actions(dict[Move, int]):
    """Numbers moves as they are met."""

    def __init__(self) -> None:
        self.moves: list[Move] = []

    def __missing__(self, move: Move) -> int:
        self[move] = len(self.moves)
        self.moves.append(move)
        return self[move]


class _Match:
    """OpenSpiel clones by `deepcopy`, which would be far slower than our own `clone`."""

    def __init__(self, state: State, actions: _Actions) -> None:
        self.state, self.actions = state, actions

    def __deepcopy__(self, memo: object) -> "_Match":
        return _Match(self.state.clone(), self.actions)


class _State(pyspiel.State):  # type: ignore[misc, name-defined]
    def __init__(self, game: "_Game") -> None:
        super().__init__(game)
        self.match = _Match(game.root.clone(), game.actions)

    def current_player(self) -> Any:
        state = self.match.state
        return pyspiel.PlayerId.TERMINAL if state.over else state.players.index(state.movers()[0])

    def _legal_actions(self, seat: int) -> list[int]:
        state, actions = self.match.state, self.match.actions
        return sorted([actions[move] for move in state.legal_moves(state.players[seat])])

    def _apply_action(self, action: int) -> None:
        self.match.state.apply(self.match.actions.moves[action])

    def is_terminal(self) -> bool:
        return self.match.state.over

    def returns(self) -> list[float]:
        state = self.match.state
        return [2 * state.evaluation(one) - 1 if state.over else 0 for one in state.players]


class _Game(pyspiel.Game):  # type: ignore[misc, name-defined]
    def __init__(self, root: State) -> None:
        info = pyspiel.GameInfo(
            num_distinct_actions=MOST_ACTIONS,
            max_chance_outcomes=0,
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=root.setup.game.move_cap,
        )
        super().__init__(TYPE, info, {})
        self.root, self.actions = root, _Actions()

    def new_initial_state(self) -> _State:
        return _State(self)


class Bot:
    def __init__(self) -> None:
        # Of each search that ran until its time was up.
        self.simulations: list[int] = []
        self.seconds: list[float] = []

    def move(self, state: State, seconds: float, rng: Random) -> Move:
        """After at least so much processor time, unless it solves the position sooner.

        Its clock is the wall's, so a search that the machine cut short is made again for longer.
        """
        game, clock = _Game(state), seconds
        while True:
            bot = pyspiel.MCTSBot(
                game,
                pyspiel.RandomRolloutEvaluator(1, rng.getrandbits(31)),
                EXPLORATION,
                max_simulations=10**9,
                max_memory_mb=1_000,
                solve=True,
                seed=rng.getrandbits(31),
                verbose=False,
                max_wall_clock_time=clock,
            )
            start = process_time()
            root = bot.mcts_search(game.new_initial_state())
            spent = process_time() - start
            if root.outcome or len(root.children) == 1:
                break
            if spent >= seconds:
                self.simulations.append(root.explore_count)
                self.seconds.append(spent)
                break
            clock *= 1.1 * seconds / spent
        move: Move = game.actions.moves[root.best_child().action]
        return move
