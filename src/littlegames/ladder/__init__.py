"""The ladder of rivals, for the console and the server alike. Nothing here touches a disk."""
