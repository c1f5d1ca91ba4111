# Model-written examples and prose for the suite's fastapi APIs.

- api: fastapi.sse.ServerSentEvent
  mechanism: >-
    Declare the route with `response_class=fastapi.sse.EventSourceResponse`, and make its function a generator, plain or
    async, that yields these. `data` is sent as JSON and `raw_data` as it is, with one `data:` line per line of text.
    `event` and `id` are strings, and `retry` is in milliseconds. A browser that reconnects sends the last id that it
    saw in the `Last-Event-ID` header.
  examples:
    - |
      from fastapi import FastAPI
      from fastapi.sse import EventSourceResponse, ServerSentEvent
      from fastapi.testclient import TestClient

      app = FastAPI()

      @app.get("/tide", response_class=EventSourceResponse)
      def tide():
          yield ServerSentEvent(data={"metres": 4.2}, event="high", id="t1")
          yield ServerSentEvent(raw_data="slack water", retry=500)

      print(TestClient(app).get("/tide").text)

- api: fastapi.FastAPI.frontend
  mechanism: >-
    Ordinary routes win over the files, whenever they were added, and among several builds the longest matching prefix
    wins. `fallback` says what a missing path gets. With `"index.html"`, requests that accept HTML get that page with
    status 200, as client-side routing needs, and others get 404. With `"404.html"`, all get that page with status 404.
    `"auto"` takes `404.html` if the build has one and else `index.html`, and None gives the plain 404. A named fallback
    file must exist. `APIRouter` has the same method, and the router's prefix and dependencies then apply to the files.
  examples:
    - |
      import pathlib
      import tempfile
      from fastapi import FastAPI
      from fastapi.testclient import TestClient

      folder = tempfile.mkdtemp()
      pathlib.Path(folder, "robots.txt").write_text("Disallow:")
      app = FastAPI()
      app.frontend("/meta", directory=folder, fallback=None)
      print(TestClient(app).get("/meta/robots.txt").text)  # Disallow:

- api: fastapi.FastAPI.post
  mechanism: >-
    `max_body_size` is the most bytes that a request's body may have. A larger one gets status 413, whether it declares
    its length or is streamed. The other route decorators, `add_api_route`, `APIRouter`, `include_router` and `FastAPI`
    take it too. The most specific setting wins, even when it is larger; None inherits, and 0 allows only an empty body.
  examples:
    - |
      from fastapi import Body, FastAPI
      from fastapi.testclient import TestClient

      app = FastAPI()

      @app.post("/sum", max_body_size=10)
      def total(numbers: list[int] = Body()):
          return sum(numbers)

      client = TestClient(app)
      print(client.post("/sum", json=[1, 2]).json(), client.post("/sum", json=[1] * 50).status_code)  # 3 413

- api: fastapi.Depends
  mechanism: >-
    `max_concurrency` caps how many requests can be inside the dependency at once; the others wait their turn. One that
    uses `yield` holds its place until its clean-up has run. The cap belongs to the object that `Depends()` returns, so
    routes share it only if they reuse that same object. It must be a positive integer, or None for no cap.
  examples:
    - |
      from typing import Annotated
      from fastapi import Depends, FastAPI
      from fastapi.testclient import TestClient

      def plotter():
          yield "pen"

      Plotter = Annotated[str, Depends(plotter, max_concurrency=1)]
      app = FastAPI()

      @app.get("/draw")
      def draw(tool: Plotter):
          return tool

      print(TestClient(app).get("/draw").json())  # pen
