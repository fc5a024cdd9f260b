"""Choosing the gap between the instances, and guessing the constant. The kernel then checks each guess."""
