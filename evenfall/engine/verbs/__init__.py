"""One record for each verb. `docs/architecture.md` shows how to add one."""

from . import flow, hands, in_play, resources, tokens
from .targets import Verb

# What an ability can say.
VERBS: dict[str, Verb] = {
    verb.name: verb for module in (resources, hands, tokens, in_play, flow) for verb in module.VERBS
}

# What can be on the stack, by `Step.op`.
STEPS: dict[str, Verb] = (
    VERBS
    | {f"{name}_here": verb for name, verb in VERBS.items() if "here" in verb.takes}
    | {verb.name: verb for module in (hands, tokens, in_play, flow) for verb in module.STEPS}
)

# By the word that its moves begin with. Verbs that share one have the same kind of target.
BY_WORD: dict[str, Verb] = {verb.word: verb for verb in reversed(STEPS.values()) if verb.target}
