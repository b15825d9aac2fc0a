"""What the browser table's server sends, and what it refuses."""

import http.client
import json

import pytest

import tablezoo
from tablezoo.engine.runtime.internals import internals
from tablezoo.viewer.replay import first_difference, load
from tests.variants import GAMES


class Client:
    def __init__(self, human, server):
        self.human, self.port = human, server.port

    def request(self, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        method = "GET" if body is None else "POST"
        connection.request(method, path, body, {"Content-Type": "application/json", **headers})
        response = connection.getresponse()
        content = response.read()
        connection.close()
        is_json = response.getheader("Content-Type") == "application/json"
        return response.status, json.loads(content) if is_json else content

    def click(self, name, headers=None, **fields):
        body = json.dumps({"moment": self.human.moment, **fields})
        return self.request(f"/api/{name}", body, **(headers or {}))

    def table(self):
        return self.request("/api/table")[1]["table"]

    def first_move(self):
        return self.table()["moves"][0]["action"]


@pytest.fixture
def client(serve):
    return Client(*serve(tablezoo.load("lowball")))


def test_it_listens_on_loopback_and_says_when_a_port_is_taken(serve):
    from tablezoo.viewer.table.server import TableServer

    human, server = serve(tablezoo.load("lowball"))
    assert server.address == "127.0.0.1"
    with pytest.raises(ValueError, match="Try another --host or --port"):
        TableServer(human, port=server.port)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "127.0.0.1.elsewhere.example"},
        {"Host": "elsewhere.example", "Origin": "http://elsewhere.example"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "cross-site"},
    ],
    ids=str,
)
def test_other_hosts_and_origins_are_refused(client, headers):
    before = client.table()
    assert client.request("/api/table", **headers)[0] == 403
    assert client.click("move", headers, action=client.first_move())[0] == 403
    assert client.table() == before


def test_a_forwarded_port_and_a_link_from_elsewhere_work(client):
    forwarded = {"Host": "localhost:9000", "Origin": "http://localhost:9000"}
    assert client.click("move", forwarded, action=client.first_move())[0] == 200
    assert client.request("/", Sec_Fetch_Site="cross-site")[0] == 200


@pytest.mark.parametrize(
    ("name", "fields", "status"),
    [
        ("move", {"action": 99}, 409),
        ("move", {"action": -1}, 409),
        ("move", {"action": 2**70}, 409),
        ("move", {"action": "0"}, 400),
        ("move", {"action": 0, "moment": "x" * 5000}, 413),
        ("deal", {"seat": 0, "policies": ["random", "my_module:factory"]}, 400),
        ("deal", {"seat": 0, "policies": [0, 0], "cards": "other.toml"}, 400),
        ("deal", {"seat": 0, "policies": [0, 99]}, 409),
        ("deal", {"seat": 0, "policies": [0]}, 409),
        ("deal", {"seat": 2, "policies": [0, 0]}, 409),
        ("deal", {"seat": 0, "policies": [0, 0], "role": 0}, 409),
        ("back", {}, 409),
        ("save", {"path": "elsewhere.json"}, 400),
    ],
    ids=lambda value: f"{value}"[:40],
)
def test_a_bad_request_gets_a_message_and_changes_nothing(client, name, fields, status):
    before = client.table()
    answer = client.click(name, **fields)
    assert answer[0] == status and answer[1]["error"]
    assert client.table() == before


def test_only_json_and_only_its_own_files(client):
    assert client.click("hint", {"Content_Type": "text/plain"})[0] == 415
    assert client.request("/api/move", "{")[0] == 400
    assert client.request("/../server.py")[0] == client.request("/replay.js")[0] == 404


def test_a_stale_click_or_one_out_of_turn_changes_nothing(client):
    stale, action = client.human.moment, client.first_move()
    waiting = client.click("move", action=action)[1]["table"]
    assert waiting["waiting"] and waiting["moves"] == []
    assert client.click("move", action=action) == (
        409,
        {"error": "It is not your turn.", "table": waiting},
    )
    assert client.click("hint")[0] == 409
    mine = client.click("advance", at_once=True)[1]["table"]
    status, answer = client.click("move", moment=stale, action=client.first_move())
    assert (status, answer["table"]) == (409, mine) and "moved on" in answer["error"]


def test_a_click_from_the_last_deal_is_stale(client):
    stale = client.human.moment
    client.click("deal", seat=0, policies=[0, 1])
    assert client.click("move", moment=stale, action=client.first_move())[0] == 409


@pytest.mark.parametrize("name", GAMES)
def test_nothing_sent_depends_on_hidden_facts(serve, name):
    game = tablezoo.load(name)
    client = Client(*serve(game, seat=game.players - 1, seed=987654321))
    for _ in range(3):
        table = client.table()
        assert "987654321" not in json.dumps(table)
        match = client.human._match
        truth = match.state()
        match.running.states[0] = internals(truth.resample(client.human.seat, 5)).data
        assert client.table() == table
        match.running.states[0] = internals(truth).data
        client.click("advance", at_once=True)
        if not client.human.done:
            client.click("move", action=client.first_move())


def test_the_log_holds_only_what_the_seat_saw(client):
    client.click("move", action=client.first_move())
    log = "\n".join(
        line["text"] for line in client.click("advance", at_once=True)[1]["table"]["log"]
    )
    assert "player_0 draws" in log and "player_1 bids" in log and "player_1 draws" not in log


def test_a_failing_policy_does_not_show_its_hand(serve, caplog):
    client = Client(*serve(tablezoo.load("lowball"), seat=1, others=["tests.viewer.tables:cheat"]))
    status, answer = client.click("advance", at_once=True)
    assert status == 409 and "failed to move" in answer["error"] and "bid" not in answer["error"]
    assert "is illegal for player_0" in caplog.text


def test_each_game_is_saved_in_a_file_of_its_own(client, tmp_path):
    path = client.click("save")[1]["saved"]
    client.click("move", action=client.first_move())
    assert client.click("save")[1]["saved"] == path
    client.click("deal", seat=1, policies=[1, 0])
    other = client.click("save")[1]["saved"]
    assert sorted(map(str, (tmp_path / "replays").iterdir())) == sorted([path, other])
    assert (len(load(path).actions), load(other).policies) == (1, ("random", "person"))
    assert first_difference(load(path)) is None
