"""The what-if page and the coach's review."""

REVIEW_CSS = "whatif/review.css"
PAGE_CSS = ("whatif/page.css", "whatif/editor.css", REVIEW_CSS)
