"""The one error that the game raises, and the limits that it keeps."""

from enum import Enum, auto

MAX_CHARACTERS = 100
MAX_ROUNDS = 1000
MAX_NAME = 60
MAX_NARRATION = 2000


class Remedy(Enum):
    """What would get round a refusal. Whoever shows the refusal knows how that is asked for."""

    ADD_NPC = auto()
    ADD_OBSTACLE = auto()
    BECOME_GM = auto()
    BUILD_CHASE = auto()
    CALL_CHECK = auto()
    CHANGE_ALLEY = auto()
    CHANGE_FIRE = auto()
    CHANGE_OBSTACLE = auto()
    END_CHASE = auto()
    END_FIGHT = auto()
    JUMP_OFF = auto()
    LIGHTEN_CART = auto()
    MOUNT = auto()
    NAME_PLACE = auto()
    QUENCH = auto()
    REMOVE_CART = auto()
    RESUME = auto()
    RUN = auto()
    SEE_POSTS = auto()
    SET_GAP = auto()
    START_CART = auto()
    START_CHASE = auto()
    START_CROWD = auto()
    START_FIGHT = auto()
    START_FIRE = auto()
    START_GUARDS = auto()
    START_ROUTE = auto()
    START_SEWER = auto()
    TRY_SOMETHING = auto()


class RuleError(Exception):
    """A refusal. Its text is plain, names the cause, and is safe to show to who asked.

    The next step is in the text too, unless it is a `remedy`.
    """

    def __init__(self, cause: str, remedy: Remedy | None = None) -> None:
        super().__init__(cause)
        self.remedy = remedy
