"""The last stage: what to refuse, what to doubt and what to warn of."""
