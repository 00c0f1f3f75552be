"""Stand-ins for libraries that Pyodide lacks. In the site they are top-level modules."""
