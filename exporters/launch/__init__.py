"""Finding the tools, building a project, and running what was built."""
