"""The bot that learns: what it reads of cards and tables, its network, and its file."""
