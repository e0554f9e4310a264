from archive.content.files import ContentError, ShippedContent, read_content
from archive.content.loading import load_content

__all__ = ["ContentError", "ShippedContent", "load_content", "read_content"]
