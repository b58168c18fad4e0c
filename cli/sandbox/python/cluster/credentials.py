"""Writes the API server's keys and tokens, and a kubeconfig for each user: credentials.py FOLDER URL"""

import base64
import ipaddress
import json
import os
import secrets
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from cryptography.x509.oid import ExtendedKeyUsageOID

Key = ec.EllipticCurvePrivateKey

# By kubeconfig: the user and its group.
USERS = {
    "admin": ("admin", "system:masters"),
    "forwarder": ("system:serviceaccount:kloudformation-system:kloudformation", "system:serviceaccounts"),
}
AUTHORITY = x509.Name.from_rfc4514_string("CN=kloud-sandbox-ca")


def new_key() -> Key:
    return ec.generate_private_key(ec.SECP256R1())


def key_text(key: Key) -> bytes:
    return key.private_bytes(Encoding.PEM, PrivateFormat.TraditionalOpenSSL, NoEncryption())


def certificate(key: Key, authority_key: Key) -> bytes:
    is_authority = key is authority_key
    now = datetime.now(UTC)
    builder = (
        x509.CertificateBuilder()
        .subject_name(AUTHORITY if is_authority else x509.Name.from_rfc4514_string("CN=kube-apiserver"))
        .issuer_name(AUTHORITY)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + timedelta(days=365))
        .add_extension(x509.BasicConstraints(ca=is_authority, path_length=None), critical=True)
    )
    if not is_authority:
        names = [x509.IPAddress(ipaddress.ip_address("127.0.0.1")), x509.DNSName("localhost")]
        builder = builder.add_extension(x509.SubjectAlternativeName(names), critical=False)
        builder = builder.add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
    return builder.sign(authority_key, hashes.SHA256()).public_bytes(Encoding.PEM)


def kubeconfig(url: str, authority: bytes, token: str) -> str:
    name = "kloud-sandbox"
    cluster = {"server": url, "certificate-authority-data": base64.b64encode(authority).decode()}
    config = {
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": name,
        "clusters": [{"name": name, "cluster": cluster}],
        "users": [{"name": name, "user": {"token": token}}],
        "contexts": [{"name": name, "context": {"cluster": name, "user": name, "namespace": "default"}}],
    }
    return json.dumps(config, indent=2)


def main(folder: Path, url: str) -> None:
    os.umask(0o077)
    folder.mkdir()
    authority_key, server_key = new_key(), new_key()
    authority = certificate(authority_key, authority_key)
    (folder / "server.key").write_bytes(key_text(server_key))
    (folder / "server.crt").write_bytes(certificate(server_key, authority_key))
    (folder / "service-accounts.key").write_bytes(key_text(new_key()))
    with (folder / "tokens.csv").open("w") as tokens:
        for name, (user, group) in USERS.items():
            token = secrets.token_hex(16)
            print(token, user, name, group, sep=",", file=tokens)
            (folder / f"{name}.kubeconfig").write_text(kubeconfig(url, authority, token))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
