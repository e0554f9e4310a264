import json

from genius_archive.ops.logs import JsonFormatter


def logged_request(caplog):
    (record,) = [each for each in caplog.records if each.name == "genius_archive.requests"]
    return JsonFormatter().format(record)


def test_pages_forbid_inline_and_outside_code(db, client):
    policy = client.get("/accounts/login/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_static_files_are_compressed(client):
    response = client.get("/static/css/site.css", headers={"Accept-Encoding": "gzip"})
    assert (response.status_code, response["Content-Encoding"]) == (200, "gzip")


def test_a_hostile_path_stays_inside_one_field_of_one_log_line(db, client, caplog):
    client.get('/x%0A{"level":"error"}%1B%E2%80%A8')
    line = logged_request(caplog)
    entry = json.loads(line)
    assert line.isprintable()
    assert (entry["level"], entry["status"]) == ("info", 404)
    assert entry["path"] == '/x\n{"level":"error"}\x1b\u2028'


def test_the_secret_in_a_reset_link_is_not_logged(db, client, caplog):
    client.get("/accounts/password/reset/key/1-secret123/")
    assert "secret123" not in logged_request(caplog)
