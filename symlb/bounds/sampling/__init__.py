"""From one coordinate to one draw, and from one draw to the whole sample."""
