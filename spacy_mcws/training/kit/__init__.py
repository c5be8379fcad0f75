"""What every network's training shares: its device, schedule, checkpoints and labelling."""
