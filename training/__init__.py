"""Training data, fine-tuning, reinforcement learning, knowledge editing and the adaptation study."""
