"""The what-if page."""

PAGE_CSS = ("whatif/page.css", "whatif/editor.css")
