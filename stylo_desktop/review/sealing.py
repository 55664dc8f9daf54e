"""Encrypting a review with its document's password: scrypt and Fernet, both from `cryptography`."""

import base64
from functools import lru_cache

from cryptography.fernet import Fernet, InvalidToken
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

SALT_BYTES = 16


@lru_cache(maxsize=8)
def key_for(password: str, salt: bytes) -> bytes:
    """Slow on purpose. The costs are part of the review format."""
    derived = Scrypt(salt, length=32, n=2**17, r=8, p=1).derive(password.encode(errors="surrogatepass"))
    return base64.urlsafe_b64encode(derived)


def seal(content: bytes, key: bytes) -> str:
    return Fernet(key).encrypt(content).decode()


def unseal(token: str, key: bytes) -> bytes | None:
    """None if the key is another."""
    try:
        return Fernet(key).decrypt(token)
    except InvalidToken:
        return None
