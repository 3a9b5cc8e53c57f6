"""Materials, and their images fitted to texture memory."""
