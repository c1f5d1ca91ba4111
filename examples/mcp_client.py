"""Play one episode over MCP, as a coding agent would: python examples/mcp_client.py RUN"""

import asyncio
import os
import sys

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client


async def main(out: str) -> None:
    serve = ["serve", "mcp", "starter", "--task", "numpy-colour-planes", "--retriever", "bm25", "--out", out]
    server = StdioServerParameters(command=sys.executable, args=["-m", "apigym.cli", *serve], env=dict(os.environ))
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await session.initialize()
        for tool, arguments in [
            ("start_episode", {}),
            ("search", {"query": "split an array along an axis"}),
            ("submit", {"code": "result = np.unstack(photo, axis=-1)"}),
        ]:
            print((await session.call_tool(tool, arguments)).content[0].text, end="\n\n")


asyncio.run(main(sys.argv[1]))
