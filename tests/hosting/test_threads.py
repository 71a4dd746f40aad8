"""Requests share a few threads, and with them their connections."""

import asyncio
import threading

from asgiref.sync import ThreadSensitiveContext, sync_to_async

from campaigns.site import streaming, threads
from campaigns.site.threads import reuse_threads


def like_django(view):
    async def application(scope, receive, send):
        async with ThreadSensitiveContext():
            while (message := await receive()).get("more_body"):
                pass
            if message["type"] == "http.request":
                await send({"status": await sync_to_async(view)(scope["path"])})

    return reuse_threads(application)


async def request(application, path="/", body=None):
    sent = []

    async def receive():
        return await body.get() if body else {"type": "http.request"}

    async def send(message):
        sent.append(message)

    await application({"path": path}, receive, send)
    return sent[0]["status"]


def test_one_request_after_another_runs_on_one_thread():
    async def play():
        application = like_django(lambda path: threading.get_ident())
        return {await request(application) for _ in range(5)}

    assert len(asyncio.run(play())) == 1


def test_a_slow_request_holds_up_no_other_and_a_slow_upload_holds_no_thread(monkeypatch):
    monkeypatch.setattr(threads, "THREADS", 2)
    done = threading.Event()

    async def play():
        application = like_django(lambda path: done.wait(30) if path == "/slow" else 200)
        body = asyncio.Queue()
        body.put_nowait({"type": "http.request", "more_body": True})
        uploading = asyncio.create_task(request(application, body=body))
        slow = asyncio.create_task(request(application, "/slow"))
        await asyncio.sleep(0)
        assert await request(application) == 200
        done.set()
        body.put_nowait({"type": "http.request"})
        return await slow, await uploading

    assert asyncio.run(play()) == (True, 200)


def test_a_request_that_gets_no_thread_is_refused_and_a_canceled_one_frees_its_own(monkeypatch):
    monkeypatch.setattr(threads, "THREADS", 1)
    monkeypatch.setattr(threads, "WAIT_SECONDS", 0.01)
    done = threading.Event()

    async def play():
        application = like_django(lambda path: done.wait(30) and 200)
        stalled = asyncio.create_task(request(application))
        await asyncio.sleep(0)
        refused = await request(application)
        stalled.cancel()
        done.set()
        await asyncio.wait([stalled])
        return refused, await request(application)

    assert asyncio.run(play()) == (503, 200)


def test_a_stream_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(streaming, "MAX_STREAMS", 1)

    async def play():
        application = streaming.carry_streams(lambda *given: asyncio.Future())
        first = asyncio.create_task(request(application, "/stream/"))
        await asyncio.sleep(0)
        refused = await request(application, "/stream/")
        first.cancel()
        return refused

    assert asyncio.run(play()) == 503
