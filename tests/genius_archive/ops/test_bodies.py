"""Request bodies as gunicorn hands them on, which the test client does not imitate."""

import http.client
import json
import socket

from django.conf import settings

RECORD = (settings.FIXTURES_DIR / "records" / "s2e02-death.match").read_bytes()
CHUNKED = "Transfer-Encoding: chunked"


def in_chunks(content, size=100):
    parts = (content[start : start + size] for start in range(0, len(content), size))
    return b"".join(b"%x\r\n%s\r\n" % (len(part), part) for part in parts) + b"0\r\n\r\n"


def test_a_body_is_read_whole_or_refused(gunicorn):
    port = gunicorn()

    def send(path, body, *headers):
        with socket.create_connection(("127.0.0.1", port), timeout=120) as line:
            head = [f"POST {path} HTTP/1.1", "Host: 127.0.0.1", *headers, "", ""]
            line.sendall("\r\n".join(head).encode() + body)
            line.shutdown(socket.SHUT_WR)
            response = http.client.HTTPResponse(line)
            response.begin()
            return response.status, response.read().decode()

    def verify(body, header, key):
        status, text = send("/api/v1/verify/", body, header, "Content-Type: text/plain")
        return status, json.loads(text)[key]

    length = f"Content-Length: {len(RECORD)}"
    assert verify(RECORD, length, "verdict") == (200, "verified")
    assert verify(in_chunks(RECORD), CHUNKED, "verdict") == (200, "verified")

    huge = in_chunks(b"#" * (settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1), 1 << 16)
    assert verify(huge, CHUNKED, "code") == (413, "too-large")
    assert verify(RECORD[:-200], length, "code") == (400, "bad-request")
    assert verify(in_chunks(RECORD)[:-200], CHUNKED, "code") == (400, "bad-request")
    assert verify(b"five\r\nhello\r\n", CHUNKED, "code") == (400, "bad-request")

    token = "a" * 32
    form = in_chunks(f"csrfmiddlewaretoken={token}&login=nobody&password=x".encode(), 7)
    headers = [f"Cookie: csrftoken={token}", "Content-Type: application/x-www-form-urlencoded"]
    status, page = send("/accounts/login/", form, CHUNKED, *headers)
    assert (status, 'value="nobody"' in page) == (200, True)
    status, page = send("/check/", huge, CHUNKED, *headers)
    assert (status, "<h1>" in page, "too large" in page) == (413, True, True)
