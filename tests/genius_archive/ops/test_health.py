import signal

from django.db import connection

from tests.support.servers import eventually


def test_health_names_each_part_as_it_goes_down(worker, redis_server, postgres_server, client):
    def down():
        # A probe knows the machine's address, not the site's name.
        response = client.get("/healthz", headers={"Host": "192.0.2.1"})
        return response.status_code, [part for part, is_ in response.json().items() if is_ != "ok"]

    eventually(lambda: down() == (200, []))
    worker.stop()
    assert down() == (503, ["status", "worker"])
    redis_server.stop(signal.SIGKILL)
    assert down() == (503, ["status", "broker", "worker"])
    connection.close()
    postgres_server.stop()
    assert down() == (503, ["status", "database", "broker", "worker"])
