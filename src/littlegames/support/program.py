"""What to type to start littlegames, for the messages that suggest a command."""

import os

# A clone has no `littlegames` on the PATH, so its ./play sets this to its own name.
PROGRAM = os.environ.get("LITTLEGAMES_PROGRAM", "littlegames")
