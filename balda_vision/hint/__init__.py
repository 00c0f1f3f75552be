"""The hint for people: `explanation` puts it in words, and `drawing` puts it on the picture."""
