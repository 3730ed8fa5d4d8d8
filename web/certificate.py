"""A self-signed certificate, without which a phone's browser will not open its camera."""

import ipaddress
import os
import ssl
import tempfile
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

FILE_NAME = "phone-certificate.pem"
LIFETIME = timedelta(days=820)  # Apple refuses more than 825
MOST_ADDRESSES = 32


def certificate_for(addresses: Sequence[str], folder: Path) -> Path:
    """The file with key and certificate. It is kept while it serves, so that a phone warns only once."""
    path = folder / FILE_NAME
    covered = _addresses_covered(path)
    if covered and set(addresses) <= set(covered):
        return path
    folder.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=folder)  # readable by its owner alone
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(_make(list(dict.fromkeys([*addresses, *covered]))[:MOST_ADDRESSES]))
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
    return path


def _addresses_covered(path: Path) -> list[str]:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path)
        certificate = x509.load_pem_x509_certificate(path.read_bytes())
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except (OSError, ValueError, x509.ExtensionNotFound):
        return []
    if certificate.not_valid_after_utc < datetime.now(UTC) + timedelta(days=2):
        return []
    return [str(address) for address in names.get_values_for_type(x509.IPAddress)]


def _make(addresses: Sequence[str]) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Pelman on this computer")])
    start = datetime.now(UTC) - timedelta(days=1)  # a phone's clock may run behind
    hosts = [x509.IPAddress(ipaddress.ip_address(address)) for address in addresses]
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + LIFETIME)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost"), *hosts]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + private
