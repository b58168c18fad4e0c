"""MiniStack, with Kloudformation's SAM template deployed on it."""
