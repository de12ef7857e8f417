"""What a field of a request or reply means: `Annotated[int, public("...")]`. docs/write_api.py makes tables of them."""

from msgspec import Meta


def public(description: str) -> Meta:
    """Later releases keep this field working."""
    return Meta(description=description, extra={"public": True})


def internal(description: str) -> Meta:
    """For the product's own pages."""
    return Meta(description=description)
