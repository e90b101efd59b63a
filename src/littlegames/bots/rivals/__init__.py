"""The ladder's rivals: who they are, the tells that they may have, and how they play."""
