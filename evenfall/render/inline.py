from ..drawing import html_of as design_html

__all__ = ["design_html"]
