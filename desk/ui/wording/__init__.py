"""The Wording dialog, where an editor changes and teaches the house style."""
