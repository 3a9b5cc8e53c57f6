"""Makes one game of several levels, each of which has been exported by itself."""
