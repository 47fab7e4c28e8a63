import pytest

CHROME = "chrome-extension://" + "abcdefghijklmnop" * 2
FIREFOX = "moz-extension://0b7c3f0e-5a1d-4c8e-9f21-3d6a7b8c9d0e"


@pytest.fixture
async def client(start_daemon):
    return await start_daemon(headers={})


def every_route(client):
    routes = [(route.method, route.resource.canonical) for route in client.app.router.routes()]
    assert {("GET", "/"), ("GET", "/v1/health"), ("POST", "/v1/correct")} <= set(routes)
    return [*routes, ("GET", "/v1/no-such-route")]


async def statuses(client, routes, headers):
    found = set()
    for method, path in routes:
        async with client.request(method, path, headers=headers) as reply:
            found.add(reply.status)
            assert not any(name.lower().startswith("access-control") for name in reply.headers)
    return found


@pytest.mark.parametrize(
    "origin",
    [
        "https://example.org",
        "null",
        "",
        "http://127.0.0.1",
        "http://127.0.0.1:{other_port}",
        "https://127.0.0.1:{port}",
        "http://localhost:{port}.example.org",
        f"{CHROME}.example.org",
        f"https://example.org/{FIREFOX}",
        "chrome-extension://",
    ],
)
async def test_web_page_is_refused_on_every_route(client, origin):
    origin = origin.format(port=client.port, other_port=client.port + 1)
    assert await statuses(client, every_route(client), {"Origin": origin, "X-Linkd": "1"}) == {403}


@pytest.mark.parametrize(
    "host", ["example.org:{port}", "127.0.0.1", "localhost:1", "127.0.0.1.example.org:{port}"]
)
async def test_rebound_host_is_refused_on_every_route(client, host):
    headers = {"Host": host.format(port=client.port), "X-Linkd": "1"}
    assert await statuses(client, every_route(client), headers) == {403}


@pytest.mark.parametrize("headers", [{}, {"Origin": CHROME}])
async def test_interface_needs_its_header_on_every_route(client, headers):
    routes = [route for route in every_route(client) if route[1].startswith("/v1/")]
    assert await statuses(client, routes, headers) == {403}


async def test_preflight_fails_on_every_route(client):
    headers = {"Origin": "https://example.org", "Access-Control-Request-Headers": "x-linkd"}
    routes = [("OPTIONS", path) for _, path in every_route(client)]
    assert await statuses(client, routes, headers) == {403}


@pytest.mark.parametrize("path", ["/%761/health", "/v1%2Fhealth", "/x/../v1/health", "/V1/health"])
async def test_another_spelling_of_a_route_does_not_avoid_the_header(client, path):
    url = client.make_url("/").with_path(path, encoded=True)
    async with client.session.get(url) as reply:
        assert reply.status in (403, 404)


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Origin": CHROME},
        {"Origin": FIREFOX},
        {"Origin": "http://127.0.0.1:{port}"},
        {"Origin": "http://localhost:{port}", "Host": "LocalHost:{port}"},
    ],
)
async def test_extension_and_own_pages_are_admitted(client, headers):
    headers = {name: value.format(port=client.port) for name, value in headers.items()}
    assert await statuses(client, [("GET", "/v1/health")], headers | {"X-Linkd": "1"}) == {200}


async def test_another_version_of_the_interface_is_told_to_update(client):
    reply = await client.get("/v1/health", headers={"X-Linkd": "2"})
    assert (reply.status, reply.headers["X-Linkd"]) == (400, "1")
    assert (await reply.json())["error"]["code"] == "wrong_version"


async def test_reader_page_cannot_be_framed_or_run_inline_code(client):
    reply = await client.get("/")
    assert "<script" in await reply.text()
    policy = reply.headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("path", ["/../pyproject.toml", "/%2e%2e/README.md", "/..%2fbuild.sh"])
async def test_only_the_extensions_files_are_served(client, path):
    url = client.make_url("/").with_path(path, encoded=True)
    async with client.session.get(url) as reply:
        assert reply.status == 404
