"""What the mouse and keys do on the board. Each tool is a subclass of Tool."""
