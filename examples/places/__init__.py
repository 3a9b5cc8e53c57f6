"""The house and its surroundings, which the showcase and the tour share."""
