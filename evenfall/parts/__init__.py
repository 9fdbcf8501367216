"""What pages and widgets are put together from. `docs/architecture.md` shows how."""
