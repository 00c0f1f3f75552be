"""The web page: a thin front end on `advice`.

The server remembers no game. The page keeps it in the browser and sends the position each time.
"""
