"""What the sandbox's Kubernetes needs before it starts."""
