"""One game, followed through pictures and through what the user says.

A game is only a log of events (`log`). Everything else is derived from the log: first what each
source says (`record`), then the histories that fit it (`histories`), and last what all of those
agree on (`summary`). Where sources disagree, the earlier in this list wins:

1. the words and the score that the app itself shows;
2. the user's correction of a misread cell;
3. clear letters in the latest picture;
4. moves that the user entered;
5. deduced words, and letters that are hard to read.
"""
