"""Read a reply: find the one program that it stands for."""
