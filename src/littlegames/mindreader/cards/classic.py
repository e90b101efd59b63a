"""The twelve cards that the game comes with, in their order."""

from .figures import Figures

CLASSIC_FIGURES = {
    "attack": {
        "Jab": Figures(damage=1),
        "Flurry": Figures(damage=2, draw=1),
        "Haymaker": Figures(damage=3),
        "All-In": Figures(damage=1, all_in=2),
    },
    "block": {
        "Guard": Figures(),
        "Second Wind": Figures(heal=2),
        "Disarm": Figures(disarm=True),
        "Pickpocket": Figures(steal=True),
    },
    "throw": {
        "Trip": Figures(damage=1),
        "Suplex": Figures(damage=2, draw=1, ban="block"),
        "Armlock": Figures(damage=1, heal=2, ban="attack"),
        "Mind Probe": Figures(damage=1, probe=True, ban="throw"),
    },
}
BASICS = ("jab", "guard", "trip")  # The house rule `basics` counts these, and `specials` the rest.
