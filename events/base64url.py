"""Unpadded base64url, the form of every key and signature."""

import base64


def encode(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).rstrip(b"=").decode()


def decode(text: str) -> bytes:
    """Returns the bytes. Raises ValueError unless the text is exactly what `encode` gives them."""
    raw = base64.urlsafe_b64decode(text + "==")
    if encode(raw) != text:
        raise ValueError("not unpadded base64url")
    return raw
