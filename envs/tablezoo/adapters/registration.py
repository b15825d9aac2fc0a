"""Enter a game in our registry, Gymnasium's and PettingZoo's, without importing its code."""

import gymnasium
import pettingzoo

from ..engine import registry


def register(listing: registry.Listing) -> None:
    for other in registry.listings():
        if other.env_id == listing.env_id and other.name != listing.name:
            raise ValueError(f"{other.name} already has the id {other.env_id}. Choose a new name.")
    registry.add(listing)
    if listing.env_id in gymnasium.registry:
        return
    kwargs = {"name": listing.name}
    # The environments check for themselves, and a wrapper would hide `action_masks`.
    gymnasium.register(
        listing.env_id,
        entry_point=f"{__package__}.single:TableEnv",
        vector_entry_point=f"{__package__}.vector:TableVectorEnv",
        order_enforce=False,
        disable_env_checker=True,
        kwargs=kwargs,
    )
    # PettingZoo has had a registry since 1.27, and some libraries hold it below that.
    if not hasattr(pettingzoo, "register"):
        return
    pettingzoo.register("aec", listing.env_id, f"{__package__}.aec:TableAECEnv", kwargs=kwargs)
    pettingzoo.register(
        "parallel", listing.env_id, f"{__package__}.parallel:TableParallelEnv", kwargs=kwargs
    )
