"""A refusal in words, with the command that gets round it."""

from rules.core.errors import Remedy, RuleError

REMEDIES = {
    Remedy.ADD_NPC: "The GM adds someone with /scene add.",
    Remedy.ADD_OBSTACLE: "Name one by number, or use /route add.",
    Remedy.BECOME_GM: "Ask them, or see /scene gm.",
    Remedy.BUILD_CHASE: "Paste one with /chase build.",
    Remedy.CALL_CHECK: "The GM starts one with /check.",
    Remedy.CHANGE_ALLEY: "Change it with /rooftop change.",
    Remedy.CHANGE_FIRE: "Move people with /call, or end it with /scene end part:fire.",
    Remedy.CHANGE_OBSTACLE: "Change an obstacle with /route change.",
    Remedy.END_CHASE: "Call it off with /chase end first.",
    Remedy.END_FIGHT: "End it with /scene end part:fight.",
    Remedy.JUMP_OFF: "Get off it first, with Jump off or Step down in /act.",
    Remedy.LIGHTEN_CART: "The GM lightens it with /cart load.",
    Remedy.MOUNT: "See /cart mount.",
    Remedy.NAME_PLACE: "Wait for the GM to move things on, or name the next place with /guards sneak.",
    Remedy.QUENCH: "The GM can put someone out with Quench in /call.",
    Remedy.REMOVE_CART: "Remove one with Remove a cart in /call.",
    Remedy.RESUME: "The GM resumes it with /scene pause.",
    Remedy.RUN: "Press Run, or use /chase run.",
    Remedy.SEE_POSTS: "/guards where shows who could answer an alarm.",
    Remedy.SET_GAP: "The GM can set a pursuer's gap to 0 with /scene edit.",
    Remedy.START_CART: "The GM starts one with /cart start.",
    Remedy.START_CHASE: "The GM starts one with /chase start.",
    Remedy.START_CROWD: "The GM starts one with /crowd set.",
    Remedy.START_FIGHT: "The GM starts one with /chase fight.",
    Remedy.START_FIRE: "The GM starts one with /fire start.",
    Remedy.START_GUARDS: "The GM starts one with /guards start.",
    Remedy.START_ROUTE: "Start one with /rooftop start, or /chase start setting.",
    Remedy.START_SEWER: "The GM starts one with /sewer start.",
    Remedy.TRY_SOMETHING: "A player puts one to the GM with /try.",
}


def refusal_words(error: BaseException) -> str:
    """The cause, and the next step."""
    return (
        f"{error} {REMEDIES[error.remedy]}" if isinstance(error, RuleError) and error.remedy else str(error)
    )
