"""The shared card's pictures. They are made of sprites, so they never wait for the worker."""
