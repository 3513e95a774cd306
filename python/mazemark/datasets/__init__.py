"""Makes, reads, audits and scores the maze datasets of machine-learning papers."""
