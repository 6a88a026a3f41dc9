"""The shared card's pictures. They are made of sprites, and never wait for the worker."""
