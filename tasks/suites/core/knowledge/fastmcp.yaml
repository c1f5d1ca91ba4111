# Model-written examples and prose for the suite's fastmcp APIs.

- api: fastmcp.FastMCP.call_tool
  mechanism: >-
    It is a coroutine that runs the tool in this process, with argument validation and middleware but no client or
    transport. The result's `structured_content` is the dict that the tool returned, or `{"result": value}` for a
    scalar, and `content` holds the same as text blocks. The three errors are in `fastmcp.exceptions`.
  examples:
    - |
      import asyncio
      from fastmcp import FastMCP

      server = FastMCP("maths")

      @server.tool
      def negate(n: int) -> int:
          return -n

      print(asyncio.run(server.call_tool("negate", {"n": 3})).structured_content)  # {'result': -3}

- api: fastmcp.server.transforms.VersionFilter
  mechanism: >-
    At least one bound is needed. To serve one set of components in several ranges, make a new `FastMCP` for each range,
    `mount` the shared server on it, and add the filter to the new one.
  examples:
    - |
      import asyncio
      from fastmcp import FastMCP
      from fastmcp.server.transforms import VersionFilter

      shared = FastMCP("shared")
      shared.tool(lambda: "old", name="fax", version="2019-05-01")
      shared.tool(lambda: "new", name="chat", version="2026-02-01")
      modern = FastMCP("modern")
      modern.mount(shared)
      modern.add_transform(VersionFilter(version_gte="2025-01-01"))
      print([tool.name for tool in asyncio.run(modern.list_tools())])  # ['chat']
