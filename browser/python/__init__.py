"""The Python that runs only in the site's worker."""
