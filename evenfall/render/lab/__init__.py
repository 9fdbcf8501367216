"""The playtest lab's reports, as HTML with SVG charts."""

from .report import LAB_CSS, report_html, report_page, training_html

__all__ = ["LAB_CSS", "report_html", "report_page", "training_html"]
